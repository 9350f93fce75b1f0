format: 1
base: island
invented: true
hexes:
  C1..C2: field
