"""What a run's log, exit and memory say."""
