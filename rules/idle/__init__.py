"""Why a job does not start."""
