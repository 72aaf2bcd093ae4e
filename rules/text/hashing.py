"""One hash for tokens and ids. Its results are stored, so it must not change."""

import hashlib


def hashed(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
