season: sumer
treasury: 1.5
battle:
  attackers: 4 infantry
  defenders: [2 infantery, infantry]
  across_river: perhaps
