format: 1
name: test
