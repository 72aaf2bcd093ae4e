"""Understanding by itself, with no pool."""

from functools import cache

from bot.model.loading import load
from handlers.app.answer import public_names
from handlers.app.registry import COMMANDS
from handlers.core.sections.language import LanguageSettings
from handlers.language.understanding import Listener


@cache
def classifier():
    loaded = load(LanguageSettings())
    assert not loaded.trouble, f"run condorbot model fetch: {loaded.trouble}"
    return loaded.classifier


def meaning(text, topic=(), staff=False, by=None):
    return Listener(COMMANDS, by or classifier(), staff, topic).understand(text)


def understood(text, **context):
    return public_names(meaning(text, **context))
