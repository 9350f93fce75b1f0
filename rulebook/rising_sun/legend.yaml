# How the desk draws a map of this game, and what a click asks. The colours and symbols are ours, not the publisher's.
format: 1

hexes:
  - {label: clear, when: {terrain: clear}, colour: "#ece3c2"}
  - {label: jungle, when: {terrain: jungle}, colour: "#a9c78c", texture: trees}
  - {label: mountain, when: {terrain: mountain}, colour: "#d2b68c", texture: peaks}
  - {label: jungle and mountain, when: {terrain: jungle_mountain}, colour: "#97ad76", texture: peaks}
  - {label: swamp, when: {terrain: swamp}, colour: "#b5cfb8", texture: reeds}
  - {label: Himalayas, when: {terrain: himalaya}, colour: "#f1f0f2", texture: peaks}
  - {label: outback, when: {terrain: outback}, colour: "#e6c291", texture: dots}
  - {label: out of play, when: {terrain: grey}, colour: "#c9c8c3"}
  - {label: sea, when: {terrain: sea}, colour: "#a7cbe0", surface: water}
  - {label: one-hex island, when: one_hex_island, surface: islet}
  - {label: objective, when: objective, symbol: star, ink: "#c22f27"}
  - {label: capital, when: capital, symbol: square}
  - {label: city, when: {capital: false, cities: [1, 2, 3]}, symbol: dot}
  - {label: port, when: ports, symbol: anchor, ink: "#17456e"}
  - {label: anchor symbol, when: anchor, symbol: ring, ink: "#17456e"}
  - {label: fortress, when: fortress, symbol: battlement}
  - {label: beach, when: beach, symbol: shore, ink: "#b9770e"}

hexsides:
  - {label: border, between: country, line: dashed, colour: "#5d4a3a"}
  - {label: front, between: front, line: thick, colour: "#b5483c"}
  - {label: river, when: river, line: wavy, colour: "#3f86c0"}
  - {label: lake or strait, when: {crossing: [lake, sea], arrow: false}, line: thick, colour: "#5d9fcf"}
  - {label: impassable, when: {crossing: impassable}, line: thick, colour: "#2b2b2b"}
  - {label: crossing arrow, when: arrow, line: arrow, colour: "#1f4f8a"}

counters:
  counters: {label: land unit, colour: nation, symbol: type, text: "{factors}-{movement}", faded: {supply: none}}
  based_air: {label: air factor, colour: nation, symbol: type, text: "{count} {type}", faded: {state: turned}}
  based_ships: {label: ship, colour: nation, symbol: type, text: "{count} {type}", faded: {state: turned}}
  markers: {label: marker, colour: nation, symbol: type, text: " ", shape: round}

colours:
  # Nations
  japanese: "#f0b429"
  thai: "#f3d98b"
  wang: "#e9a66b"
  indian_national: "#e07f33"
  american: "#5b7f45"
  british: "#b99668"
  australian: "#8f6f45"
  indian: "#d5bd98"
  dutch: "#7c5aa0"
  filipino: "#9dbb86"
  french: "#6f9fd8"
  nationalist: "#35609f"
  communist: "#c5362f"
  russian: "#8a3f32"
  # Powers
  japan: "#f0a009"
  united_states: "#3f8a3a"
  britain: "#a4588f"
  china: "#35609f"
  russia: "#b23a2e"
  # Supply
  full: "#2f9e55"
  partial: "#e0a21b"
  none: "#c8372d"

symbols:
  infantry: crossed_box
  armor: oval_box
  marine: waved_box
  paratroop: winged_box
  chindit: slashed_box
  partisan: dotted_box
  replacement: box
  army: plane
  squadron: plane
  naval: plane
  elite: plane
  kamikaze: plane
  fleet: ship
  asw: ship
  cve: flat_ship
  cvl: flat_ship
  cv: flat_ship
  cvb: flat_ship
  submarine: submarine
  air_base: runway
  artificial_port: anchor
  beachhead: flag
  fortification: battlement
  breakthrough: burst
  rocket_base: triangle
  task_force: ship

control: {term: holder, fact: held_hexes}

questions:
  - {for: counters, label: "Where can it go?", ask: land_moves, given: {unit: $counter}}
  - for: counters
    label: May it move to…
    ask: land_move
    given: {move: {unit: $counter, destination: $target}}
    drawn_by: land_route
  - {for: counters, label: "Is it in supply?", ask: unit_supply, given: {unit: $counter}}
  - {for: counters, label: "Where can it redeploy?", ask: sr_destinations, given: {unit: $counter}}
  - for: counters
    label: May it redeploy to…
    ask: redeploy
    given: {move: {units: [$counter], destination: $target}}
    drawn_by: sr_route
  - for: based_air
    label: May this air relocate to…
    ask: move_air
    given: {side: $counter.nation.alliance_of, move: {origin: $hex, goal: $target}}
  - for: based_ships
    label: "How far is it by sea?"
    ask: sea_distances
    given: {side: $counter.nation.alliance_of, origin: $hex}
  - for: based_ships
    label: Who can intercept a base change to…
    ask: who_can_intercept
    given: {side: $counter.nation.alliance_of, order: {activity: base_change, origin: $hex, goal: $target}}
  - {for: hex, label: Odds of an attack on it, ask: hex_odds, given: {attack: {hex: $hex}}}
  - {for: hex, label: Zones of control, ask: zones_of_control}
  - for: hex
    label: Who can intercept a patrol to…
    ask: who_can_intercept
    given: {side: $hex.holder.side_of, order: {activity: patrol, origin: $hex, goal: $target}}
  - {for: hex, label: Japanese air in range, ask: air_that_can_reach, given: {side: axis, hex: $hex}}
  - {for: hex, label: Allied air in range, ask: air_that_can_reach, given: {side: allies, hex: $hex}}
  - {for: hex, label: "Its holder's supply", ask: supplied_hexes, given: {side: $hex.holder.side_of}}

answers:
  cuts: fault
  line: route
  blocked_line: broken
  hexes: zone
  unable: hidden
