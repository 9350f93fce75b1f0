# For `air_combat`: fourteen Japanese factors neutralize ten American, in two battles (26.66).
fight:
  attackers: [14 x japanese army]
  defenders: [10 x american army]
