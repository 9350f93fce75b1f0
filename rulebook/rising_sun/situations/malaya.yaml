# The surprise turn: 8 against 6, or 1-1. The jungle-fighters house rule makes it 8 against 3, or 2-1.
turn: winter 1941
surprise_turn: true
battle:
  attackers: [japanese 3-2 infantry, japanese 2-2 infantry]
  defenders: [british 2-2 infantry, indian 1-2 infantry]
  terrain: jungle
  country: malaya
  air_support: 3
