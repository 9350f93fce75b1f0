format: 1
name: every_type
