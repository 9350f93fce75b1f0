# The 1944 scenario, for `campaign`. It sets itself up on any map; this one is the invented training map.
long_scenario: 1944
map: training
variants_each: 2
