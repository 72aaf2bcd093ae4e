"""On which schedds each user has jobs, as the collectors know it."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress

from bot.pool.schedds import Schedds
from handlers.core.ports.pool import PoolError
from rules.model.job import Account, Ad, Schedd

_FRESH_SECONDS = 30
_PATIENCE_SECONDS = 0.25  # after which it is quicker to ask every schedd
_A_FEW = 4


class Submitters:
    def __init__(self, schedds: Schedds) -> None:
        self._schedds = schedds
        self._asked: dict[str, tuple[float, Future[list[Ad]]]] = {}  # by pool
        self._lock = threading.Lock()

    def schedds_of(self, accounts: Sequence[Account]) -> list[Schedd]:
        if len(known := self._schedds.directory().schedds) <= _A_FEW:
            return []
        found: set[Schedd] = set()
        for account in accounts:
            user = account.user.partition("@")[0]
            with suppress(PoolError, TimeoutError):
                for ad in self._ads(account.pool).result(_PATIENCE_SECONDS):
                    # Under an accounting group the name is group.user.
                    if f".{ad.text('Name').partition('@')[0]}".endswith(f".{user}"):
                        found.add(Schedd(account.pool, ad.text("ScheddName")))
        return [schedd for schedd in known if schedd in found]

    def _ads(self, pool: str) -> Future[list[Ad]]:
        with self._lock:
            if pool not in self._asked or time.monotonic() - self._asked[pool][0] > _FRESH_SECONDS:
                settings = self._schedds.settings.pool(pool)
                ads = self._schedds.ask_collector(settings, "Submitter", ["Name", "ScheddName"])
                self._asked[pool] = time.monotonic(), ads
            return self._asked[pool][1]
