# On the invented training map. Ask exploit_chain: three Russian armor units race from a breakthrough to Harbin.
# The Japanese armor's ZoC leaves the last of them one movement factor short.
map: training
turn: fall 1945
held_countries: {russia: russia, mongolia: russia, manchuria: japan, korea: japan}
held_hexes: {D13: russia}
markers: [russian breakthrough at D13]
counters:
  - 3 x russian 4-3 armor at D13
  - japanese 2-3 armor at Mukden
moves:
  - russian 4-3 armor at D13 to D14
  - russian 4-3 armor at D13 to D15
  - russian 4-3 armor at D13 to Harbin
