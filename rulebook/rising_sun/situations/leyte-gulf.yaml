# Appendix VII. Ask `battle_scenario`.
# The map is absent: the ranges are estimates from real distances, and the terrain is left clear.
# Japan may deploy as it likes. Here its fleet is all at Brunei, with as much air aboard as the scenario allows.
turn: fall 1944
scenario:
  name: leyte_gulf
  submarines: {allies: 8}
  landings:
    - place: Leyte
      country: philippines
      garrison: [japanese 2-2 infantry]
      invasion_force:
        ships: [63 x american fleet, 8 x american cv, 8 x american cvl, 18 x american cve]
        air: [40 x american naval]
        cargo: {land: [2 x american 3-2 infantry], invading: true}
      defending_bases:
        - {name: Manila, distance: 2, air: [5 x japanese army]}
        - {name: Luzon airfield, distance: 3, cities: 0, air_base_counter: true, air: [5 x japanese naval]}
      interceptors:
        - port: Brunei
          range: 5
          ships: [54 x japanese fleet, japanese cv, 3 x japanese cvl]
          air: [5 x japanese naval]
