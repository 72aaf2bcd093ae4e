"""Takes requests in, and knows every command."""
