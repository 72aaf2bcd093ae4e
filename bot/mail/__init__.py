"""E-mail, as one more platform behind the outbox. It only sends."""
