party: {size: 2, hex: Cove}
guards:
  - B1
map:
  base: island
  hexes:
    A3: {land: water}
