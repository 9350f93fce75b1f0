format: 1
name: raid
title: A raid on an invented island
credit: Invented for these tests.
default_layers: [errata]
sections:
  - {id: "1", title: The raid, rules: [1.1, 1.2, 1.3, 1.4]}
rulings: [Q1, Q2]
aliases: {1.5: 1.4}
games:
  landing: {question: raid, title: The landing}
play_aids:
  - {procedure: raid, title: Raiding, notes: [1.2]}
