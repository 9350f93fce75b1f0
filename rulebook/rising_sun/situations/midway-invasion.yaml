# For `who_can_intercept`: a Japanese landing force sails from Kwajalein for Midway, on the invented training map.
# Add `--set attempt="Pearl Harbor to Midway"` to ask `interception_chance` about one try, or why it is not allowed.
map: training
turn: summer 1942
held_countries: {japan: japan, pacific_islands: japan, united_states: united_states}
held_hexes: {Midway: united_states, Johnston: united_states, Pearl Harbor: united_states, Dutch Harbor: united_states}
counters: [japanese 1-2 marine at Kwajalein, american 1-2 infantry at Midway]
markers: [american air_base at Midway]
based_ships:
  - 18 x japanese fleet at Kwajalein
  - 9 x american fleet at Pearl Harbor
  - 2 x american cv at Pearl Harbor
  - 3 x american fleet at Dutch Harbor
  - 9 x american fleet at US box
based_air: [2 x american army at Midway, american naval at Johnston]
side: axis
order: {activity: landing, origin: Kwajalein, goal: Midway, troops: [japanese 1-2 marine at Kwajalein]}
