# On the invented training map. Ask land_move, land_moves, hex_odds, fight_for_hex or zones_of_control.
# The armor cannot get round Rangoon in one move, and only the river stands between the rest and the city.
map: training
turn: spring 1942
held_countries: {thailand: japan, french_indochina: japan, burma: britain, india: britain, china: china}
held_hexes: {N7: japan, M8: japan}
counters:
  - 2 x japanese 3-2 infantry at N7
  - japanese 3-3 armor at Bangkok
  - british 1-2 infantry at Rangoon
  - british 2-3 armor at Mandalay
unit: japanese 3-3 armor at Bangkok
move: japanese 3-3 armor at Bangkok to Mandalay
attack: Rangoon
