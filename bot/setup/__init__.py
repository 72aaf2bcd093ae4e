"""condorbot setup: makes this host ready to run the service."""
