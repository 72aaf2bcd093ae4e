"""What `serve` and `doctor` need from a chat platform."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

from werkzeug import Request, Response

from bot.chat.directory import Directory
from handlers.app.dispatcher import Dispatcher

Route = Callable[[Request], Response]
Background = Callable[[Callable[[], object]], None]  # runs the work in another thread, so that the ack need not wait


@dataclass(frozen=True)
class Check:
    subject: str
    state: Literal["ok", "warning", "failed"]
    finding: str
    mend: str = ""


class FrontEnd(Protocol):
    """Made from the environment without touching the network. A wrong variable raises BadDocument."""

    @property
    def platform(self) -> str: ...

    @property
    def chat(self) -> Directory: ...

    @property
    def secrets(self) -> list[str]:
        """To be kept out of the log."""

    def start(self, dispatcher: Dispatcher, background: Background) -> Mapping[str, Route]:
        """Returns its POST routes by path. It connects in the background, and keeps trying if the service is down.

        Raises BadDocument if the service is up and refuses the token.
        """

    def stop(self) -> None:
        """Closes its socket. `chat` and the answers under way keep working."""

    def problem(self) -> str:
        """Why it cannot hear people just now; empty if it can."""

    def checks(self, channels: list[str]) -> Iterator[Check]:
        """For `doctor`: its tokens, scopes and URLs, and its membership of these channels."""
