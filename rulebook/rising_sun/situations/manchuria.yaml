# Russian armor exploits against an army with no oil: 12 against 6, or 2-1.
turn: fall 1945
oil_effects: [D]
battle:
  attackers: [2 x russian 4-3 armor]
  defenders: [japanese 3-3 armor, japanese 3-2 infantry]
  country: manchuria
  exploitation: true
  air_support: 4
