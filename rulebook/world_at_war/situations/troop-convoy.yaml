# Slow ships and two spotters, against a small sea transport.
target: sea_transport
spotters: 2
slow_ships: yes
enemy_factors: 9
