"""From the words of a request to a Change, and the jobs that it is for."""
