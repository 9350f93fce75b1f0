# Appendix V. Ask `battle_scenario`.
# The book gives no season, and none matters. The map is absent: the ranges are estimates from real distances.
# The terrain is given by Q4. The Australian ships and air are put in Cairns.
# The infantry in Lae stays there.
turn: spring 1942
scenario:
  name: coral_sea
  submarines: {axis: 4}
  landings:
    - place: Port Moresby
      points: 3
      country: new_guinea
      terrain: jungle_mountain
      garrison: [australian 1-2 infantry]
      invasion_force:  # from Truk and Rabaul
        ships: [12 x japanese fleet, 2 x japanese cv, japanese cvl]
        air: [6 x japanese elite, 2 x japanese naval]
        cargo: {land: [japanese 1-2 marine, japanese 1-2 infantry], invading: true}
      supporting_bases:
        - {name: Rabaul, distance: 3, air: [2 x japanese army]}
      defending_bases:
        - {name: Cairns, distance: 3, air: [2 x australian army]}
      interceptors:
        - {port: Noumea, range: 9, ships: [12 x american fleet, 2 x american cv], air: [6 x american naval]}
        - {port: Cairns, range: 3, ships: [3 x australian fleet]}
