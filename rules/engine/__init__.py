"""Matches rules against a case, and words the finding."""
