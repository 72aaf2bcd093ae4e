"""Failures that several users share."""
