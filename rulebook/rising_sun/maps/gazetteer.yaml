# Only what the rules and their Q&A say of a place. Whatever they leave unsaid is unknown, and is asked for.
# The grid is inferred from the hexes that 4.94 lists along one corner; how the sheets join is not stated.
format: 1
title: Gazetteer of the places that the rules name
partial: true
grid: {names: lettered, lines: rows, pattern: staggered, shift: left}
sheets:
  west: {numbers: 99..1}
  east: {numbers: 99..1}
hexes:
  # By number
  EE17 west: {name: Strait of Malacca}  # 20.4
  NN7 west: {country: australia, coast: true, edge: south}  # 27.18
  NN24 east: {country: australia, coast: true, edge: south}
  CC26 west: {country: india, coast: true, edge: west}  # 27.19
  I2 east: {edge: east}  # 27.25
  KK2 east: {edge: east}
  O25 west: {}
  P24 west: {}
  R17..R18 west: {}
  V9..W9 west: {}
  GG24 east: {beach: false}
  # Japan and its empire: 40.3, 64.11
  Tokyo: {country: japan}
  Osaka: {country: japan}
  Kagoshima: {country: japan}
  Seoul: {country: korea}
  Harbin: {country: manchuria, capital: true}
  Mukden: {country: manchuria, capital: true}
  Okinawa: {name: Naha}
  Truk: {ports: 2, objective: true, island_group: east_carolines}
  # China: 60.3, 59.3, appendix I
  Chungking: {country: china}
  Kunming: {country: china}
  Yenan: {country: china, start_zone: communist_china}
  Peking: {country: china, objective: true, start_zone: occupied_china}
  Nanking: {country: china, objective: true, start_zone: occupied_china}
  Shanghai: {country: china, objective: true, start_zone: occupied_china}
  Canton: {country: china, objective: true, start_zone: occupied_china}
  Foochow: {country: china, start_zone: occupied_china}
  # The colonies: 61.1, 63.1
  Hong Kong: {country: hong_kong, capital: true}
  Singapore: {country: singapore, capital: true, fortress: true, one_hex_island: false}
  Kuala Lumpur: {country: malaya, capital: true}
  Kuching: {country: sarawak, capital: true}
  Rangoon: {country: burma, capital: true}
  Palembang: {country: dutch_east_indies, objective: true, island: Sumatra}
  Batavia: {country: dutch_east_indies, objective: true, island: Java}
  Balikpapan: {country: dutch_east_indies, objective: true, island: Borneo}
  Manila: {country: philippines, coast: true, island: Luzon}
  Lingayen: {country: philippines}
  Calcutta: {country: india}
  Dacca: {country: india}
  Cairns: {country: australia}
  Port Moresby: {}
  Rabaul: {coast: true, island: New Britain}  # 29.542
  Pearl Harbor: {name: Oahu, ports: 2, objective: true, island_group: hawaii}
  Guam: {name: Agana, island_group: marianas}
  # The other islands of 4.74
  Adak: {island_group: aleutians}
  Attu: {island_group: aleutians}
  Kiska: {island_group: aleutians}
  Unalaska: {island_group: aleutians}
  Umnak: {island_group: aleutians}
  Oruluk: {island_group: east_carolines}
  Ponape: {island_group: east_carolines}
  Palau: {island_group: west_carolines}
  Ulithi: {island_group: west_carolines}
  Woleai: {island_group: west_carolines}
  Yap: {island_group: west_carolines}
  Funafuti: {island_group: ellice}
  Niulakita: {island_group: ellice}
  Niutao: {island_group: ellice}
  Vanua Levu: {island_group: fiji}
  Viti Levu: {island_group: fiji}
  Beru: {island_group: gilberts}
  Makin: {island_group: gilberts}
  Tamana: {island_group: gilberts}
  Tarawa: {island_group: gilberts}
  Hawaii: {island_group: hawaii}
  Kauai: {island_group: hawaii}
  Maui: {island_group: hawaii}
  Necker: {island_group: hawaii}
  Etorofu: {island_group: kuriles}
  Paramushiro: {island_group: kuriles}
  Uruppa: {island_group: kuriles}
  Saipan: {island_group: marianas}
  Bikini: {island_group: marshalls}
  Eniwetok: {island_group: marshalls}
  Kwajalein: {island_group: marshalls}
  Majuro: {island_group: marshalls}
  Wotje: {island_group: marshalls}
  Efate: {island_group: new_hebrides}
  Esperitu Santo: {island_group: new_hebrides}
  Bora: {island_group: society}
  Tahiti: {island_group: society}
  Bougainville: {island_group: solomons}
  Guadalcanal: {island_group: solomons}
  New Georgia: {island_group: solomons}
  San Cristobal: {island_group: solomons}
  Santa Isabel: {island_group: solomons}
boxes:
  US box: {terrain: clear, box: us_box}
  South Pacific box: {terrain: clear, box: south_pacific_box}
  Australia box: {terrain: clear, country: australia, box: australia_box, links: {NN7 west: 8, NN24 east: 8}}
  India box: {terrain: clear, country: india, box: india_box, links: {CC26 west: 8}}
  Russia box: {terrain: clear, country: russia, box: russia_box}
