# The Campaign Game, for `campaign`. It sets itself up on any map; this one is the invented training map.
long_scenario: campaign
map: training
variants_each: 2
