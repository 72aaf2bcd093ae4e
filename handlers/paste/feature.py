from handlers.core.command import Feature
from handlers.paste.command import EXPLAIN

PASTE = Feature("Errors and files", commands=[EXPLAIN])
