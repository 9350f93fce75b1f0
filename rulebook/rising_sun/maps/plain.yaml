format: 1
title: A bare plain for examples (invented)
invented: true
grid: {names: lettered, lines: rows, pattern: slanted, shift: right}
hexes:
  A1..H12: {terrain: clear, country: china, front: asia}
