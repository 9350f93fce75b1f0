size: 2
draws:
  hand: [1, 1]
