format: 1
name: blind
title: Blind bidding
