format: 1
title: The valley <b>of</b> wells
invented: true
grid: {names: lettered, lines: rows, pattern: staggered, shift: right}
hexes:
  A1..E3: {land: field, shire: west}
  A4..E6: {land: field, shire: east}
  A3: wood
  E1..E2: lake
  C6: {name: "<img src=x onerror=document.title=1>", well: true}
hexsides:
  B2-B3: {brook: true}
boxes:
  Reserve: {land: field, links: {C1: 2}}
