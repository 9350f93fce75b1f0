# Invented for learning and testing. The places are those that the rules name, but every position, distance, terrain,
# port and objective is made up. The hexes and hexsides are in training.csv.
format: 1
title: Training map (invented, not the printed map)
invented: true
grid: {names: lettered, lines: rows, pattern: staggered, shift: right}
sheets:
  west: {numbers: 1..22}
  east: {numbers: 23..44, join: {hex: A23, at: A23 west}}
boxes:
  US box:
    terrain: clear
    front: pacific
    box: us_box
    links: {
      C44: 1, D44: 1, E44: 1, F44: 1, G44: 1, H44: 1, I44: 1, J44: 1, K44: 1, L44: 1, M44: 1, N44: 1, O44: 1, P44: 1,
      Q44: 1, R44: 1, S44: 1, T44: 1, U44: 1, V44: 1, W44: 1, X44: 1, Y44: 1
    }
  South Pacific box:
    terrain: clear
    front: pacific
    box: south_pacific_box
    links: {Z44: 1, BB42: 1, BB43: 1, BB44: 1, Australia box: 20}
  Australia box:
    terrain: clear
    front: southeast_asia
    country: australia
    box: australia_box
    links: {BB13: 8, BB26: 8, India box: 20}
  India box:
    terrain: clear
    front: southeast_asia
    country: india
    box: india_box
    links: {O1: 8}
  Russia box:
    terrain: clear
    front: asia
    country: russia
    box: russia_box
    links: {A1: 1, B1: 1, C1: 1}
