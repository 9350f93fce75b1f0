# A patrol whose patrol hex is three hexes away.
theater: pacific
hexes: 3
