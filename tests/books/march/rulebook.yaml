format: 1
name: march
title: A long march
default_layers: [errata]
games:
  border: {question: war, title: The border war}
