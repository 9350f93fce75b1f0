last_year: 3
armies:
  - red 3 at 1
  - red 2 at 2
  - blue 3 at 5
  - blue 1 at 4
