format: 1
name: valley
title: A war in a valley
games:
  raid: {question: war, title: The raid}
