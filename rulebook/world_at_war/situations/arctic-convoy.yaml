# A convoy in summer 1942, with A47 cut off and a German airbase in the box.
turn: summer 1942
front: {war_began: summer 1941, offensives: [summer 1941, fall 1941]}
supply: {vologda_to_east_edge: yes, a47_to_vologda: no, a50_to_vologda: yes}
airbase: yes
atlantic_submarines: 12
