# An invented position on the invented training map, for the desk's map: Japan presses into Burma and Malaya.
# Ask zones_of_control, or click a counter.
map: training
turn: spring 1942
phasing: axis
held_countries: {japan: japan, korea: japan, manchuria: japan, taiwan: japan, hainan: japan, hong_kong: japan,
  french_indochina: japan, thailand: japan, china: china, burma: britain, india: britain, malaya: britain,
  singapore: britain, sarawak: britain, dutch_east_indies: britain, australia: britain, new_guinea: britain,
  philippines: united_states, united_states: united_states, russia: russia, mongolia: russia}
held_groups: {marianas: japan, marshalls: japan, east_carolines: japan, west_carolines: japan, hawaii: united_states}
held_hexes: {N7: japan, M8: japan}
counters:
  - 2 x japanese 3-2 infantry at N7
  - japanese 3-3 armor at Bangkok
  - thai 1-2 infantry at Bangkok
  - japanese 2-2 infantry at M8
  - japanese 1-2 marine at Saigon
  - japanese 1-2 paratroop at Saigon
  - british 1-2 infantry at Rangoon
  - british 2-3 armor at Mandalay
  - indian 2-2 infantry at Calcutta
  - british 2-2 infantry at Singapore
  - australian 1-2 infantry at Singapore
  - 2 x nationalist 2-2 infantry at Kunming
  - american 1-2 infantry at Manila
  - filipino 1-2 infantry at Manila
  - dutch 1-2 infantry at Batavia
  - 3 x american 3-2 infantry at US box
based_air:
  - 3 x japanese army at Bangkok
  - 2 x japanese naval at Saigon
  - british army at Singapore
  - 2 x american army at Manila
based_ships:
  - 9 x japanese fleet at Saigon
  - 2 x japanese cv at Truk
  - 6 x british fleet at Singapore
  - 3 x american fleet at Manila
  - 9 x american fleet at US box
