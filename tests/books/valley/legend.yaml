format: 1
hexes:
  - {label: field, when: {land: field}, colour: "#ece3c2"}
  - {label: wood, when: {land: wood}, colour: "#a9c78c", texture: trees}
  - {label: lake, when: {land: lake}, colour: "#a7cbe0", surface: water}
  - {label: well, when: well, symbol: ring}
hexsides:
  - {label: brook, when: brook, line: wavy, colour: "#3f86c0"}
  - {label: shire, between: shire, line: dashed}
colours: {red: "#cc2222", blue: "#2222cc"}
control: {term: holder, fact: flags}
questions:
  - {for: troops, label: "Where can it go?", ask: range_of, given: {troop: $counter}}
  - {for: troops, label: May it march to…, ask: set_out, given: {march: {troop: $counter, goal: $target}}, drawn_by: way}
  - {for: troops, label: "Has it water?", ask: water, given: {troop: $counter}}
  - {for: hex, label: The holder's foes, ask: held_by, given: {side: $hex.holder.other}}
answers: {cuts: fault}
