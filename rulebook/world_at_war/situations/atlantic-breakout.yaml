# Two raider groups make for the Atlantic SW box.
theater: europe
groups: [6, 2]
