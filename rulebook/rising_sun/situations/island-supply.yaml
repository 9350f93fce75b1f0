# On the invented training map: Japan feeds its outposts by sea, ten hexes at a stretch. Ask:
#   supply_of_side --set side=axis, and likewise supplied_hexes
#   unit_supply --set "unit=japanese 1-2 infantry at Tarawa", and then at Tahiti
#   initial_supply_phase --set side=axis, in which the American fleet can try to cut a line
map: training
turn: fall 1942
held_countries: {japan: japan, korea: japan, australia: britain}
held_groups: {east_carolines: japan, marshalls: japan, gilberts: japan, hawaii: united_states}
held_hexes: {Rabaul: japan, Wake: japan, Guadalcanal: japan, Tahiti: japan, Noumea: united_states}
counters:
  - japanese 1-2 infantry at Rabaul
  - japanese 1-2 infantry at Guadalcanal
  - japanese 1-2 infantry at Tarawa
  - japanese 1-2 infantry at Wake
  - japanese 1-2 infantry at Tahiti
based_ships: [9 x japanese fleet at Truk, 9 x american fleet at Noumea]
