"""Finds jobs, and what belongs to them."""
