"""What is added to a message for someone who never asked to hear from the bot."""

from dataclasses import replace

from handlers.core.alert_records import Preferences, QueuedMessage
from handlers.core.context import Services
from handlers.core.invocation import runs
from handlers.core.ports.owners import MAIL
from handlers.core.reply import Message, code, note
from handlers.core.request import platform_of
from handlers.send.people import account_name
from rules.text.units import listing

STOP_MAIL, START_MAIL = "stop-mail", "start-mail"
_SIGNAL = "condor_submit /dev/null executable=/bin/true hold=true 'MY.ChatLink=\"CODE\"' -queue 1"


def signal_command(services: Services, words: str) -> str:
    """Queues a held job that shows the bot these words, and whose account they come from."""
    return services.rulebook.site.commands.get("link", _SIGNAL).replace("CODE", words)


def introduced(services: Services, queued: QueuedMessage, message: Message) -> Message:
    """Every mail, and the first DM, says what the bot is and how to stop it."""
    names = listing([account_name(services, each) for each in services.found_for(queued.to)], 3)
    why = f"The site's directory gives you as the owner of {names}." if names else ""
    intro = f"I am condorbot, and I warn before HTCondor jobs are lost. {why}".strip()
    if platform_of(queued.to) == MAIL:
        stop = note(f"\n-- \n{intro} To stop these mails, run this where you submit jobs:")
        return message.with_buttons(lambda _: ()).unfolded().plus([stop, code(signal_command(services, STOP_MAIL))])
    if not (names and _is_first(services, queued)):
        return message
    return message.plus([note(intro)], [runs("Stop these messages", "alerts", arguments="off")])


def _is_first(services: Services, queued: QueuedMessage) -> bool:
    """It stays so when it is updated. One that never arrived does not count."""
    store = services.store.alerts.preferences
    own = store.read(queued.to).get(queued.to, Preferences())
    if own.first_message == queued.key:
        return True
    earlier = services.store.outbox.get(own.first_message)
    has_arrived = earlier.posted is not None if earlier else bool(own.first_message)
    if (
        queued.posted
        or has_arrived
        or services.settings.accounts_of(queued.to)
        or services.store.links.accounts_of(queued.to)
    ):
        return False
    store.keep(replace(own, first_message=queued.key), services.clock(), queued.to)
    return True
