format: 1
hexes:
  - {label: marsh, when: {lnad: marsh}, colour: "#88aa88"}
questions:
  - {for: hex, label: "Wet?", ask: is_wet, given: {hex: $hex.land}}
