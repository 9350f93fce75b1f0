unit: 12 guns
