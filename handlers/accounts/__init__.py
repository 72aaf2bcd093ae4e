"""Links people to HTCondor accounts."""
