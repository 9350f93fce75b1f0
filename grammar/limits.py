"""Bounds on what a stranger's file may cost. docs/language.md lists them for users."""

FILE_BYTES = 8_000_000
SYNTAX_DEPTH = 120
DATA_DEPTH = 40
DATA_VALUES = 500_000  # counted after YAML aliases are expanded
NUMBER_DIGITS = 100
COLLECTION_ITEMS = 200_000
DICE_IN_A_ROLL = 100
STEPS = 2_000_000
CALL_DEPTH = 100
ODDS_STATES = 100_000
ODDS_STEPS = 20_000_000
ODDS_LOOP_STATES = 400
SAMPLES = 100_000_000
