"""Jobs, findings and sites as plain data."""
