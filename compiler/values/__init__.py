"""Values at run time, and how people write them."""
