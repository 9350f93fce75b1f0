# A small sea for the examples of air and naval rules. The names are the game's, and the geography is made up.
# Along row D, Truk is 3 hexes from Wake, 6 from Midway and 12 from Pearl Harbor. It is 3 from Manila and 6 from Tokyo.
format: 1
title: A few islands for examples (invented)
invented: true
grid: {names: lettered, lines: rows, pattern: slanted, shift: right}
hexes:
  A1..H20: {terrain: sea, front: pacific}
  A20..H20: {edge: [east]}
  A1..H1: {edge: [west]}
  B2: {name: Tokyo, terrain: clear, coast: true, country: japan, ports: 1, capital: true, objective: true, anchor: true}
  D6: {name: Truk, terrain: clear, coast: true, one_hex_island: true, country: pacific_islands, ports: 1}
  D9: {name: Wake, terrain: clear, coast: true, one_hex_island: true, country: pacific_islands}
  D12: {name: Midway, terrain: clear, coast: true, one_hex_island: true, country: united_states, ports: 1}
  D18: {name: Pearl Harbor, terrain: clear, coast: true, one_hex_island: true, country: united_states, ports: 2}
  G6: {name: Manila, terrain: clear, coast: true, country: philippines, ports: 1, beach: true}
  G7: {name: Lingayen, terrain: clear, coast: true, country: philippines, beach: true}
  H2: {name: Brunei, terrain: clear, coast: true, country: sarawak, ports: 1}
boxes:
  US box: {terrain: clear, front: pacific, box: us_box, links: {C20: 1, D20: 1, E20: 1}}
