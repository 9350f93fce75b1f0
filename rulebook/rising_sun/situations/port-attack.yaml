# For `air_attack_on_port`: ten Japanese factors against a fleet in port, which has two air factors to defend it.
attack:
  attackers: [10 x japanese army]
  distance: 3
  ships: [9 x american fleet]
  defenders: [2 x american army]
