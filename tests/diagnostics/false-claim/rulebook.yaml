format: 1
name: test
default_layers: [errata]
