"""Finding situations in which something happens, by running the rules and steering by the conditions that they test."""
