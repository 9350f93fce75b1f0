# A landing and an overland attack on a jungle objective: 6 against 12, or 1-2.
turn: fall 1942
chinese_resistance: 0
battle:
  attackers:
    - japanese 3-2 infantry
    - {unit: japanese 1-2 marine, approach: landing}
  defenders:
    - british 2-2 infantry
    - {nation: american, factors: 2, movement: 3, type: armor, supply: partial}
  terrain: jungle
  country: burma
  features: [objective]
  air_support: 2
