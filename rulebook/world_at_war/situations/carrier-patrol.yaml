# A patrol of 15 factors, whose patrol hex is three hexes away.
theater: pacific
factors: 15
hexes: 3
