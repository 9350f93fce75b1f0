# For `naval_patrol`: four carriers raid Midway, with an American task force in reach of their patrol hex.
turn: summer 1942
patrol:
  name: Nagumo
  ships: [4 x japanese cv, 6 x japanese fleet]
  air: [12 x japanese elite]
  distance: 19
bases:
  - {name: Midway, distance: 2, air: [american army, american naval]}
at_the_hex:
  - name: Fletcher
    ships: [3 x american cv, 6 x american fleet]
    air: [9 x american naval]
    base: Pearl Harbor
    target: Nagumo
    distance: 9
