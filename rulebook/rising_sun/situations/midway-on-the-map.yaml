# Appendix VI, for `map_battle`. It sets itself up on any map; this one is the invented training map.
name: midway
map: training
aleutians_option: false
