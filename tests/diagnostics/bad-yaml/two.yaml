season: summer
---
season: winter
