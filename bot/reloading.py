"""Takes up changed rules and site profiles while the bot runs."""

import logging
from contextlib import suppress
from pathlib import Path

from handlers.core.context import Services
from handlers.core.ports.store import StoreError
from rules.engine.examples import unused_keys
from rules.engine.lessons import with_lessons
from rules.engine.rulebook import load_rulebook
from rules.text.documents import BadDocument, yaml_files

log = logging.getLogger(__name__)


class RuleWatcher:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._seen = self._stamps()
        self._warn()

    def _warn(self) -> None:
        for warning in unused_keys(self._services.rulebook):
            log.warning("%s", warning)

    def _stamps(self) -> dict[Path, int]:
        stamps = {}
        for path in (path for folder in self._services.settings.rules for path in yaml_files(folder, "**/")):
            with suppress(OSError):
                stamps[path] = path.stat().st_mtime_ns
        return stamps

    def reload(self, *, only_if_changed: bool) -> None:
        stamps = self._stamps()
        if only_if_changed and stamps == self._seen:
            return
        self._seen, settings = stamps, self._services.settings
        try:
            rulebook = load_rulebook(settings.site, settings.rules)
            self._services.rulebook = with_lessons(rulebook, self._services.store.staff.lessons.all())
        except StoreError as error:
            self._seen = {}  # so that it is tried again
            log.error("keeping the old rules for now: %s", error)
        except BadDocument as error:
            log.error("keeping the old rules: %s", error)
        else:
            log.info("reloaded %d rules", len(self._services.rulebook.rules))
            self._warn()
