"""Finds incidents, and tells staff and owners of them."""
