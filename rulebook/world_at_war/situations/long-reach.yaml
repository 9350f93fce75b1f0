# A Pacific task force ten hexes from an invasion's mission hex.
theater: pacific
target: seaborne_invasion
distance: 10
spotters: 1
enemy_factors: 24
in_mission_hex: yes
