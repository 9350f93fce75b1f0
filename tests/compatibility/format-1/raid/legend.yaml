format: 1
hexes:
  - {label: wood, when: {land: wood}, colour: "#a9c78c", texture: trees}
  - {label: water, when: {land: water}, colour: "#a7cbe0", surface: water}
  - {label: loot, when: loot, symbol: star, ink: "#c22f27"}
hexsides:
  - {label: wall, when: wall, line: thick, colour: "#2b2b2b"}
counters:
  parties: {label: party, text: "{size}", shape: round}
questions:
  - {label: Where can it go?, for: parties, ask: range}
answers: {range: zone, way: route}
