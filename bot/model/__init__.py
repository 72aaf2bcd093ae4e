"""The sentence encoder: fetching it, loading it, and the commands for both."""
