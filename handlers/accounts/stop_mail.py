"""The held job by which someone who is not in chat stops the bot's mails, or starts them again."""

import logging
from dataclasses import replace

from handlers.accounts.proof import ATTRIBUTE, find_proofs, remove_signal
from handlers.core.alert_records import Preferences
from handlers.core.context import Services
from handlers.core.ports.owners import MAIL
from handlers.send.strangers import START_MAIL, STOP_MAIL

log = logging.getLogger(__name__)


def take_mail_wishes(services: Services) -> None:
    """Any schedd will do, since the job gives no rights. Of several that cannot be removed, the latest counts."""
    if not (services.owners and MAIL in services.chats):
        return
    store, wishes = services.store.alerts.preferences, {}
    signals = [
        job for job in find_proofs(services, trusted=None).jobs if job.ad.text(ATTRIBUTE) in (STOP_MAIL, START_MAIL)
    ]
    for job in sorted(signals, key=lambda job: (job.entered_at, job.id)):
        if address := services.owners.contact(job).address:
            wishes[f"{MAIL}:{address}"] = job.ad.text(ATTRIBUTE) == STOP_MAIL
    for person, stopped in wishes.items():
        if (own := store.read(person).get(person, Preferences())).stopped != stopped:
            store.keep(replace(own, stopped=stopped), services.clock(), person)
            log.info("%s asked for %s", person, STOP_MAIL if stopped else START_MAIL)
    for job in signals:
        remove_signal(services, job, "condorbot has taken note of it")
