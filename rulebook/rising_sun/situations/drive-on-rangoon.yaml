# On the invented training map. Ask zones_of_control, or name a unit, a move or a hex:
#   land_moves --set "unit=japanese 3-3 armor at Bangkok"
#   land_move --set "move=japanese 3-3 armor at Bangkok to Mandalay"
#   hex_odds --set attack=Rangoon, and likewise fight_for_hex
map: training
turn: spring 1942
held_countries: {thailand: japan, french_indochina: japan, burma: britain, india: britain, china: china}
held_hexes: {N7: japan, M8: japan}
counters:
  - 2 x japanese 3-2 infantry at N7
  - japanese 3-3 armor at Bangkok
  - british 1-2 infantry at Rangoon
  - british 2-3 armor at Mandalay
