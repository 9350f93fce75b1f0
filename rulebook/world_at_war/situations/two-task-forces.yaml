# Two task forces race for one hex on the route of a carrier mission.
theater: pacific
target: carrier_mission
enemy_factors: 25
attempts:
  - {attempt: ships at 4, spotters: 1}
  - {attempt: ships at 7, spotters: 1, slow_ships: yes}
