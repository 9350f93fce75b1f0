# Appendix VII, for `map_battle`. It sets itself up on any map; this one is the invented training map.
name: leyte_gulf
map: training
