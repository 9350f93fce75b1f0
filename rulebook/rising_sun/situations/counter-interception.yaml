# For `interceptions`: a landing force sails for Saipan, the Japanese intercept, and American carriers answer.
turn: summer 1944
sailing:
  - name: landing
    activity: landing
    ships: [12 x american fleet]
    cargo: {land: [american 2-2 infantry, american 1-2 marine]}
    distance: 14
waiting:
  - name: Ozawa
    ships: [9 x japanese fleet, 2 x japanese cv]
    air: [6 x japanese naval]
    base: Palau
    target: landing
    distance: 9
    friendly_air_bases: [{name: Guam, distance: 2, air: [japanese naval]}]
  - name: Mitscher
    ships: [6 x american fleet, 2 x american cv]
    air: [6 x american naval]
    base: Eniwetok
    target: Ozawa
    distance: 8
