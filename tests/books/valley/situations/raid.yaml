# Red needs water.
map: valley
pace: 2
troops: [2 x red 3 at C2, blue 2 at C4]
scouts: [blue 1 at A6]
