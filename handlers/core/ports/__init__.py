"""What handlers need from the outside world."""
