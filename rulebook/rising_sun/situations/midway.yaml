# Appendix VI. Ask `battle_scenario`.
# The map is absent: the ranges are estimates from real distances.
turn: summer 1942
scenario:
  name: midway
  submarines: {axis: 4}
  landings:
    - place: Midway
      points: 3
      features: [one_hex_island]
      garrison: [american 1 replacement]
      invasion_force:  # ships from Guam, Truk and Japan, and troops from Wake
        ships: [54 x japanese fleet, 4 x japanese cv, japanese cvl]
        air: [12 x japanese elite, 2 x japanese naval]
        cargo: {land: [japanese 1-2 marine, japanese 1-2 infantry], invading: true}
      supporting_bases:
        - {name: Wake, distance: 7, cities: 0, air_base_counter: true, air: [2 x japanese army]}
      defending_bases:
        - {name: Midway, distance: 0, cities: 0, air_base_counter: true, air: [american army, american naval]}
      interceptors:
        - {port: Pearl Harbor, range: 7, ships: [24 x american fleet, 3 x american cv], air: [9 x american naval]}
