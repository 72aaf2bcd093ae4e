"""What many jobs that belong together add up to: how far they are, when they end, what hangs and what they need."""
