"""Text itself: formats, secrets, fingerprints and YAML files."""
