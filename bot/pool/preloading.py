"""The first module that the fork server imports, which makes the others quicker to import."""

from bot.pool.allocation import collect_garbage_rarely

collect_garbage_rarely()
