"""From a message's text to an Invocation."""
