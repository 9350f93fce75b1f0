# An escorted raid on a key economic area. The combat tables are asked for.
theater: europe
raids:
  - target: {type: key_economic_area, value: 25, country: germany}
    attackers: [{air_unit: 6 british bombers at 6, range_level: 2}, 4 british aaf at 4]
    defenders: [3 german aaf at 2, 1 german jets at 2]
    air_modifiers: {attacker: 0, defender: 0}
    sw_modifiers: {attacker: 0, defender: 0}
