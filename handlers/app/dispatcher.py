"""Where every front end hands in its requests and clicks. Each gets exactly one answer, whatever goes wrong."""

import logging
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace

from handlers.accounts.link import invite
from handlers.app import registry
from handlers.app.answer import COMMAND_ACTIONS, answer, check_access, could_not_check, is_follow_up
from handlers.app.conversation import last_turn, note_turn
from handlers.app.pace import Pace
from handlers.app.quoting import with_quoted
from handlers.core.context import Context, Services
from handlers.core.log_reference import new_reference, reference
from handlers.core.ports.chat import ChatError, Responder
from handlers.core.ports.pool import PoolError
from handlers.core.ports.store import StoreError, Topic
from handlers.core.reply import Button, Form, Message, Refusal, Reply, text
from handlers.core.request import Click, Person, Place, Request
from handlers.present.notices import with_notices
from handlers.present.screen import within_a_glance
from handlers.send import outbox, topics
from handlers.send.audit import refusals_recorded
from handlers.send.delivery import deliver, sendable
from handlers.support.feedback import ask_for_feedback
from handlers.support.leaks import screened
from handlers.support.overhear import overhear
from handlers.support.threads import left_to_staff, note_staff_reply

log = logging.getLogger(__name__)

ACTIONS = {
    action.payload.action: action
    for action in (*COMMAND_ACTIONS, *(action for feature in registry.FEATURES for action in feature.actions))
}
_SLOW_SECONDS = 2
_FINISHERS = (with_notices, invite, ask_for_feedback, within_a_glance)  # each may change any answer, in this order


class Dispatcher:
    """Its calls block until the answer is sent, so a front end acknowledges first and calls from a thread."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self._pace = Pace(services.settings.requests_per_minute)

    def handle(self, request: Request, responder: Responder) -> Reply | None:
        """None if the request is a repeat, or was overheard and is best left alone."""
        new_reference()
        topic = topics.recall(self.services, request.person.id, request.place)
        if request.via == "overheard" and self._is_follow_up(request, topic):
            request = replace(request, via="mention")
        else:
            note_staff_reply(self.services, request)
        overheard = request.via == "overheard"
        if overheard and request.place.channel not in self.services.settings.support_channels:
            return None
        if self._is_repeat(request):
            return None
        request = with_quoted(request)

        try:  # before all that needs the database, since the warning of a secret must not wait for it
            safe, files = screened(self.services, request, responder)
        except Exception as error:
            return self._apologise(error, request.person, responder, request.via)

        def respond(ctx: Context) -> Reply | None:
            return overhear(ctx, safe, files) if overheard else answer(ctx, safe.text, files)

        return self._serve(request.person, request.place, topic, responder, respond, request.via)

    def press(self, click: Click, responder: Responder) -> Reply | None:
        new_reference()

        def act(ctx: Context) -> Reply:
            with refusals_recorded(ctx, "pressed a button"):
                button = self._button(click.token, click.person)
                action = ACTIONS[button.action]
                check_access(ctx, action.access)
                if button.once and not action.uses_up_button and not ctx.store.buttons.use_up(click.token):
                    raise Refusal("That has been answered already.")
            return action.run(ctx, action.payload.read(button.data), click)

        topic = topics.recall(self.services, click.person.id, click.place)
        return self._serve(click.person, click.place, topic, responder, act, "click")

    def form_for(self, token: str, person: Person) -> tuple[Form, str] | None:
        """The form that a button opens, and a token for this person alone to send it with.

        None for any other button, which goes to `press`. It asks no pool, so it is quick enough for a dialog's trigger.
        """
        try:
            button = self._button(token, person)
            if not button.form:
                return None
            [own] = self.services.store.buttons.issue([replace(button, person=person.id)], self.services.clock())
        except (Refusal, StoreError):
            return None
        return button.form, own.token

    def _button(self, token: str, person: Person) -> Button:
        issued = self.services.store.buttons.look_up(token)
        if issued is None or issued.button.action not in ACTIONS:
            raise Refusal("I do not know that button; it may be very old. Ask me again for a new one.")
        button = issued.button
        if button.person not in ("", person.id):
            log.warning("%s pressed a button of %s", person.id, button.person)
            raise Refusal("That button is someone else's. Ask me yourself for one of your own.")
        if button.once and issued.used:
            raise Refusal("That has been answered already, or a newer one has replaced it.")
        if button.life is not None and self.services.clock() > issued.at + button.life:
            raise Refusal("That has expired, and I changed nothing. Ask me again for a fresh one.")
        return button

    def _serve(
        self,
        person: Person,
        place: Place,
        topic: Topic | None,
        responder: Responder,
        work: Callable[[Context], Reply | None],
        via: str,
    ) -> Reply | None:
        try:
            if not self._pace.admits(person.id, time.monotonic()):
                if via != "overheard":
                    responder.privately(Message([text("That is more than I answer in a minute. Try again shortly.")]))
                return None
            ctx = replace(self._context(person, place, topic), in_the_open=via in ("mention", "overheard"))
            with nullcontext() if via == "overheard" else _showing_progress(responder):
                reply = _finished(ctx, work)
            if reply:
                reply = note_turn(ctx, place, reply)
                topics.note_answer(ctx, place, reply)
                _deliver(ctx, reply, responder, via)
                log.info("answered %s by %s with %s", person.id, via, [finding.rule for finding in reply.findings])
            return reply
        except Exception as error:
            return self._apologise(error, person, responder, via)

    def _apologise(self, error: Exception, person: Person, responder: Responder, via: str) -> Reply | None:
        log.exception("could not answer %s", person.id)
        if via == "overheard":
            return None
        apology = _apology(error)
        with suppress(ChatError):
            send = responder.publicly if via == "mention" else responder.privately
            send(sendable(self.services, Message(apology.parts)))
        return apology

    def _is_follow_up(self, request: Request, topic: Topic | None) -> bool:
        if topic is None or topic.person != request.person.id:
            return False
        with suppress(StoreError):
            ctx = self._context(request.person, request.place, topic)
            return is_follow_up(ctx, request.text) and not left_to_staff(self.services, request.place)
        return False

    def _context(self, person: Person, place: Place, topic: Topic | None) -> Context:
        ctx = self.services.context(person, place, topic.jobs.refs if topic else ())
        return replace(ctx, turn=last_turn(ctx, place))

    def _is_repeat(self, request: Request) -> bool:
        try:
            return not self.services.store.conversations.first_delivery(request.id, self.services.clock())
        except StoreError:
            log.exception("could not check for a repeat")
            return False  # twice is better than never


@contextmanager
def _showing_progress(responder: Responder) -> Iterator[None]:
    def show() -> None:
        with suppress(ChatError):
            responder.working()

    timer = threading.Timer(_SLOW_SECONDS, show)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _deliver(ctx: Context, reply: Reply, responder: Responder, via: str) -> None:
    try:
        deliver(ctx, reply, responder, shareable=via == "command")
    except ChatError as error:
        if reply.route != "replace":
            raise
        # It tells of something that has been done, so an apology in its place would be untrue.
        log.warning("an outcome for %s goes by the outbox: %s", ctx.person.id, error)
        outbox.send(ctx.services, ctx.person.id, reply, key=f"outcome/{uuid.uuid4().hex}")
    if reply.backup:
        with suppress(StoreError):  # twice is better than never
            outbox.cancel(ctx.services, reply.backup)


def _finished(ctx: Context, work: Callable[[Context], Reply | None]) -> Reply | None:
    try:
        reply = work(ctx)
    except Refusal as refusal:
        return refusal.reply
    except PoolError as error:
        return could_not_check(error).reply
    if reply is None:
        return None
    for finish in _FINISHERS:
        try:
            reply = finish(ctx, reply)
        except (StoreError, PoolError):  # an extra is not worth the answer
            log.exception("left out %s", finish.__name__)
    return reply


def _apology(error: Exception) -> Reply:
    what = (
        "My database is not available just now" if isinstance(error, StoreError) else "Something went wrong on my side"
    )
    words = f"{what}, so I could not finish that. Staff can find it in my log as {reference.get()}."
    return Reply([text(words)], tells_of_pool=False)
