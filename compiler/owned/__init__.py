"""The tables of an owner's own copy of the game: read from CSV, kept in their data folder, laid over the Book."""
