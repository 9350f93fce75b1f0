seeson: summer
battle:
  terain: woods
  x: 1
