# Eight American factors strike a Japanese carrier group that has three factors on CAP.
strike:
  attackers: [8 x american naval]
  ships: [2 x japanese cv, japanese cvl, 18 x japanese fleet]
  cap: [3 x japanese naval]
