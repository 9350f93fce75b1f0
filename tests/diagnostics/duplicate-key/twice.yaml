season: summer
unit: 2 guns
season: winter
