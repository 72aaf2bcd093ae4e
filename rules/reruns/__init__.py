"""Running ended jobs again: the job as it was submitted, its submit description, and the commands for a shell."""
