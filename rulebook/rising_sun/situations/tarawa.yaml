# Marines, fleets and carrier air against a fortified atoll: 14 against 6, or 2-1.
turn: winter 1943
battle:
  attackers:
    - {unit: american 1-2 marine, approach: landing}
    - {unit: american 1-2 marine, approach: landing}
    - {unit: american 2-2 infantry, approach: landing}
  defenders: [japanese 2-2 infantry]
  country: pacific_islands
  features: [one_hex_island, fortification]
  bombarding_fleets: 20
  naval_air_support: 10
