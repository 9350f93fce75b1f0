battle:
  defenders: [999999999 x 1 infantry]
