"""Limits how fast one person may ask."""

import threading
from collections import deque

from rules.text.units import MINUTE


class Pace:
    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._recent: deque[tuple[float, str]] = deque()
        self._lock = threading.Lock()

    def admits(self, person: str, now: float) -> bool:
        with self._lock:
            while self._recent and not 0 <= now - self._recent[0][0] < MINUTE:
                self._recent.popleft()
            if sum(asker == person for _, asker in self._recent) >= self._per_minute:
                return False
            self._recent.append((now, person))
            return True
