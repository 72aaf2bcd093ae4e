"""Whether the sentence encoder is in use."""

from collections.abc import Iterator

from bot.front_end import Check
from bot.model.loading import load
from handlers.core.settings import Settings


def language_checks(settings: Settings) -> Iterator[Check]:
    if trouble := load(settings.language).trouble:
        finding = f"{trouble}. The n-grams serve alone, so I ask more often what was meant"
        yield Check("language", "warning", finding, "Run condorbot model fetch, as the user who installed me.")
    else:
        yield Check("language", "ok", f"the model in {settings.language.place}")
