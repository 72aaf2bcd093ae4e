"""Previews, confirms and follows changes to jobs."""
