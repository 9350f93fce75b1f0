# On the invented training map. Ask attrition_on_front: 23 Japanese factors are in contact, so a 1 wins a hex.
map: training
turn: fall 1942
chinese_resistance: 0
held_countries: {china: china}
held_hexes: {G12: japan, G13: japan, H13: japan, H14: japan, I13: japan, I14: japan, F12: japan, F13: japan}
options_taken: {japan: {asia: attrition}}
counters:
  - 2 x japanese 3-2 infantry at G12
  - 2 x japanese 3-2 infantry at G13
  - 2 x japanese 3-2 infantry at H13
  - japanese 3-2 infantry at I13
  - japanese 2-2 infantry at I13
  - 2 x nationalist 2-2 infantry at H12
  - nationalist 1-2 infantry at I12
  - 2 x nationalist 1 replacement at Chungking
  - nationalist 1 replacement at Kunming
attack: japanese against nationalist in asia
