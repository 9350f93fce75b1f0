# Appendix IV. Ask `battle_scenario`.
# The three American carrier task forces are added by 67.4.
turn: winter 1941
surprise_turn: true
scenario:
  name: pearl_harbor
  raid:
    force:
      ships: [9 x japanese fleet, 6 x japanese cv]
      air: [18 x japanese elite]
    base:
      name: Pearl Harbor
      distance: 3
      cities: 2
      features: [objective]
      ships: [27 x american fleet]
      air: [3 x american army]
