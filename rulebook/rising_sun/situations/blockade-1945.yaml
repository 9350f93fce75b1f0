# For `strategic_warfare_phase`: American submarines from Manila and bombers from Iwo Jima, in Spring 1945, on the
# invented training map.
map: training
turn: spring 1945
held_countries: {japan: japan, taiwan: japan, sarawak: japan, united_states: united_states,
  philippines: united_states, pacific_islands: united_states}
held_hexes: {Okinawa: japan}
markers: [american air_base at Iwo Jima]
brps: {japan: 120, united_states: 400}
japanese_conquests: {dutch_east_indies: 45, sarawak: 10, malaya: 10}
sw_box:
  axis: [japanese asw, 9 x japanese fleet]
  allies: [6 x american submarine]
sw_aloft: {axis: {interceptors: 2}, allies: {sac: 4}}
based_air: [2 x japanese army at Tokyo]
