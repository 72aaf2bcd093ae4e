"""Words and buttons for what was found. It asks no pool."""
