season: summer
  treasury: 3
