# The forces of the example of play "Interception at Macassar": Japan meets an American invasion force in 1944.
# The example's groups add up to 42 Japanese fleet factors. It prints no distances, only that the bases are in range.
turn: summer 1944
allied_variants: [6]
magic_points: 3
interceptor: axis
naval_forces:
  axis:
    ships: [42 x japanese fleet, 6 x japanese cv, 4 x japanese cvl]
    air: [10 x japanese elite, 12 x japanese naval]
  allies:
    ships: [39 x american fleet, 9 x american cv, 3 x american cvl]
    air: [33 x american naval]
    cargo: {land: [american 2-2 infantry, american 1-2 marine], invading: true}
shore_bases:
  axis:
    - {name: Kendari, distance: 3, air: [japanese naval]}
    - {name: Balikpapan, distance: 3, air: [japanese naval]}
    - {name: Surabaya, distance: 3, air: [japanese naval]}
submarines_ready: {axis: 5, allies: 10}
