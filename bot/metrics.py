"""Prometheus metrics. No label names a person or a job."""

import logging
import time
from collections.abc import Callable

from prometheus_client import Counter, Gauge, Histogram

from handlers.app.dispatcher import Dispatcher
from handlers.core.ports.chat import Responder
from handlers.core.reply import Reply
from handlers.core.request import Click, Request, platform_of

ANSWERS = Histogram("condorbot_answer_seconds", "From a request to its sent answer", ["platform", "via"])
FINDINGS = Counter("condorbot_findings", "Findings in answers", ["cause"])
ERRORS = Counter("condorbot_errors", "Errors in the log")
DUTY_SUCCESS = Gauge("condorbot_duty_last_success_timestamp_seconds", "When a task last finished", ["duty"])
DUTY_SECONDS = Gauge("condorbot_duty_seconds", "How long a task last took", ["duty"])
READY = Gauge("condorbot_ready", "1 if /readyz reports no problem")


class ErrorCounter(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)

    def emit(self, record: logging.LogRecord) -> None:
        ERRORS.inc()


class MeasuredDesk(Dispatcher):
    def handle(self, request: Request, responder: Responder) -> Reply | None:
        return _measured(request.person.id, request.via, lambda: Dispatcher.handle(self, request, responder))

    def press(self, click: Click, responder: Responder) -> Reply | None:
        return _measured(click.person.id, "click", lambda: Dispatcher.press(self, click, responder))


def _measured(person: str, via: str, answer: Callable[[], Reply | None]) -> Reply | None:
    started = time.monotonic()
    if reply := answer():  # repeats and silences are quick, and would flatter the figures
        ANSWERS.labels(platform_of(person), via).observe(time.monotonic() - started)
        for finding in reply.findings:
            FINDINGS.labels(finding.cause).inc()
    return reply
