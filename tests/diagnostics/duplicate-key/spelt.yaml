season: summer
Season: winter
