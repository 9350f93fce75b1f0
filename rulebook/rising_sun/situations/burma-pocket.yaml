# On the invented training map: Japanese armor has cut the road from India to Rangoon. Ask:
#   supply_of_side --set side=allies, and likewise supplied_hexes
#   unit_supply --set "unit=indian 2-2 infantry at Mandalay", for the line or what cuts it; likewise trace_supply
#   unit_supply --set "unit=british 2-2 infantry at Rangoon"
map: training
turn: spring 1942
held_countries: {thailand: japan, french_indochina: japan, burma: britain, india: britain, china: china}
held_hexes: {N7: japan, M8: japan, M7: japan, M6: japan}
counters:
  - japanese 3-3 armor at M7
  - japanese 3-2 infantry at N7
  - british 2-2 infantry at Rangoon
  - indian 2-2 infantry at Mandalay
  - nationalist 1-2 infantry at L8
