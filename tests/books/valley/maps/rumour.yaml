format: 1
title: What travellers say
partial: true
grid: {names: numbered, lines: columns, pattern: staggered, shift: down}
hexes:
  "0101": field
  "0303": wood
  Far Well: {well: true}
