format: 1
title: Gazetteer of the places that the rules name
partial: true
grid: {names: lettered, lines: rows, pattern: staggered, shift: left}
sheets:
  west: {numbers: 99..1}
  east: {numbers: 99..1}
hexes:
  EE17 west: {name: Strait of Malacca}
