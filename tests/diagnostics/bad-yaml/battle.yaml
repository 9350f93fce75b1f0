battle:
  attackers: [4 infantry
  defenders: [2 guns]
