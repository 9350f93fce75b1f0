format: 1
title: The island
grid: {names: lettered, lines: rows, pattern: staggered, shift: right}
sheets:
  west: {numbers: 1..4}
  east: {numbers: 5..6, join: {hex: A5, at: A5 west}}
hexes:
  A1..C6: field
  A1: {name: Cove/Landing, marks: [beach]}
  B3: {name: Keep, land: wood, marks: [town], loot: 5}
  C1..C2: water
hexsides:
  B2-B3: {wall: true}
  A5>A6: {wall: true}
boxes:
  Fleet: {land: water, links: {Cove: 3}}
