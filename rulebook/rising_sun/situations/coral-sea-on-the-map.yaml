# Appendix V, for `map_battle`. It sets itself up on any map; this one is the invented training map.
name: coral_sea
map: training
