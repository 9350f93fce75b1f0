format: 2
default_layers: errata
