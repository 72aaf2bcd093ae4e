"""rerun: failed or removed jobs, submitted again as they were but for a fix."""
