"""progress, recent and usage: many jobs as one piece of work."""
