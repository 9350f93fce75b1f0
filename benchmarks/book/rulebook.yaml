format: 1
name: peers
title: The benchmarks' invented rules
