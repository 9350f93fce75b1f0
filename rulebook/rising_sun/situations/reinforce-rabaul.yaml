# On the invented training map: a division in Japan, and the fleets to carry it. Ask:
#   sr_destinations --set "unit=japanese 3-2 infantry at Osaka"
#   sr_route --set "move=japanese 3-2 infantry at Osaka to Rabaul"
#   redeploy --set "move=japanese 3-2 infantry at Osaka to Lae", which lies next to the enemy
map: training
turn: fall 1942
held_countries: {japan: japan, korea: japan, new_guinea: britain, australia: britain}
held_groups: {marianas: japan, east_carolines: japan}
held_hexes: {Iwo Jima: japan, Rabaul: japan, Lae: japan}
counters: [japanese 3-2 infantry at Osaka, australian 2-2 infantry at Port Moresby]
based_ships: [9 x japanese fleet at Tokyo]
