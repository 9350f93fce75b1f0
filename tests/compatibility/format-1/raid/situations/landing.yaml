format: 1
days: 3
parties: [3 at Cove]
guards: [C3]
