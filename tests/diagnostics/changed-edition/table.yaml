gold: 1
