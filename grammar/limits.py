"""Bounds on what a stranger's file may cost. docs/language.md lists them for users."""

FILE_BYTES = 8_000_000
SHEET_SIZE = 1_000_000  # the bytes of a table's CSV, and the cells of any
GAME_BYTES = 100_000_000
SYNTAX_DEPTH = 120
DATA_DEPTH = 40
DATA_VALUES = 500_000  # counted after YAML aliases are expanded
NUMBER_DIGITS = 100
COLLECTION_ITEMS = 200_000
VALUE_PARTS = 2_000_000  # the items and fields of a value, and of all that it holds
MAP_HEXES = 100_000
MAP_ENTRIES = 500_000  # hexes and links, each time that a line gives one, and the gaps between hexes
DICE_IN_A_ROLL = 100
DIE_SIDES = 1_000
STEPS = 2_000_000
CALL_DEPTH = 100
TRACE_DEPTH = 100
TRACE_PARTS = 500_000
ODDS_FACES = 2_000  # dice times sides
ODDS_STATES = 50_000
ODDS_STEPS = 10_000_000
ODDS_LOOP_STATES = 400
SAMPLES = 100_000_000
MEMORY_BYTES = 2_000_000_000
RULING_SECONDS = 60
