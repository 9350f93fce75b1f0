# For attrition_combat: 24 Japanese factors in contact with the Nationalists.
chinese_resistance: 0
attrition:
  front: asia
  attackers: [6 x japanese 3-2 infantry, 3 x japanese 2-2 infantry]
  defenders: [4 x nationalist 2-2 infantry, 2 x nationalist 1-2 infantry]
  reserves: [2 x nationalist 1 replacement]
