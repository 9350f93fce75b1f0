format: 1
name: test
sections:
  - {id: 1, title: Pieces, rules: [1.1]}
