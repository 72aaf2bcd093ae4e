"""2,000 accounts and no link: python -m tests.benchmarks.whole_site [ACCOUNTS]

The pool and the chat are simulated in this process. The mail server is real, with TLS and a login.
"""

import os
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.chat.smtp import Smtp
from tests.reach.site import Site
from tests.reach.test_warnings import tell_a_whole_site

if __name__ == "__main__":
    accounts, started = int(sys.argv[1]) if sys.argv[1:] else 2000, time.monotonic()
    with tempfile.TemporaryDirectory() as folder, Smtp(Path(folder)) as smtp:
        os.environ.update(smtp.environment)
        with closing(Site(f"sqlite:///{folder}/bot.db", smtp)) as site:
            tell_a_whole_site(site, accounts, stages=1)
    print(f"{accounts:,} accounts were each told once, in {time.monotonic() - started:.0f} s:")
    print(f"{len(site.chat.sent):,} DMs and {len(smtp.envelopes):,} mails")
