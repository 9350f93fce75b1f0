# For `land_combat_phase`: Japan lands at Lingayen from Taipei, on the invented training map. The orders are given
# below, and `--seed` plays out the rest. `air_destinations` and `ship_destinations` can be asked about `origin`.
map: training
turn: spring 1942
held_countries: {japan: japan, taiwan: japan, philippines: united_states}
counters: [japanese 3-2 infantry at Taipei, japanese 1-2 marine at Taipei, american 1-2 infantry at Lingayen]
based_ships: [21 x japanese fleet at Taipei]
based_air: [3 x japanese army at Taipei]
side: axis
choices:
  air_mission: air support from Taipei to Lingayen
  sea_order:
    activity: landing
    origin: Taipei
    goal: Lingayen
    troops: [japanese 3-2 infantry at Taipei, japanese 1-2 marine at Taipei]
