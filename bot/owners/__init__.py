"""Finds the owners of accounts that nobody has linked, by the `directory` in the configuration."""
