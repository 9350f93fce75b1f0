format: 1
name: test
titel: Test
