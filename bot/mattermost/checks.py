"""What `doctor` checks on Mattermost."""

import ipaddress
from collections.abc import Iterator
from urllib.parse import urlsplit

from bot.chat.directory import bare
from bot.chat.network import network_mend, socket_check
from bot.chat.retry import Refused
from bot.chat.web import Web
from bot.front_end import Check
from bot.mattermost.chat import MattermostChat
from handlers.core.ports.chat import ChatError

MEND_TOKEN = "Set MATTERMOST_TOKEN to an access token from Integrations > Bot Accounts, or of a service account."
_MEND_URL = "Set MATTERMOST_URL to the address that people open in a browser, without a team's name."


def mattermost_checks(chat: MattermostChat, has_command_token: bool, channels: list[str]) -> Iterator[Check]:
    try:
        me = chat.me()
        teams = chat.api.get("users", "me", "teams")
    except ChatError as error:
        refused = isinstance(error, Refused) and error.status in (401, 403)
        mend = MEND_TOKEN if refused else network_mend(chat.api.url, error) or _MEND_URL
        yield Check("Mattermost token", "failed", str(error), mend)
        return
    name = f"@{me['username']}"
    if teams:
        yield Check("Mattermost token", "ok", f"{name} in {', '.join(team['name'] for team in teams)}")
    else:
        yield Check("Mattermost token", "failed", f"{name} is in no team", f"Invite {name} to your team.")
    for team in teams:
        if team.get("allow_open_invite") and not team.get("allowed_domains"):
            finding = "anyone with an account on the server can join it, and then counts as a member"
            mend = "Close it in Team Settings, or set visibility: linked."
            yield Check(f"Team {team['name']}", "warning", finding, mend)
    yield socket_check("Mattermost messages", chat.api.socket_url, chat.api.headers)
    if not has_command_token:
        mend = "Create the slash command, and set MATTERMOST_COMMAND_TOKEN to its token."
        yield Check("Mattermost command", "warning", "/condor is refused, since it has no token", mend)
    yield _public_url(chat.renderer.public_url, chat.api.url)
    for channel in channels:
        try:
            chat.api.get("channels", bare(channel), "members", me["id"])
            yield Check(f"Channel {channel}", "ok", "the bot is a member")
        except ChatError as error:
            finding = "the bot is not a member, or there is no such channel" if error.permanent else str(error)
            yield Check(f"Channel {channel}", "failed", finding, f"Check the id, and type /invite {name} there.")


def _public_url(url: str, server: str) -> Check:
    subject, host = "Mattermost's way to the bot", urlsplit(url).hostname or ""
    if _is_local(host) and not _is_local(urlsplit(server).hostname or ""):
        mend = "Unless it runs on this host, set CONDORBOT_PUBLIC_URL to an address at which it can reach the bot."
        return Check(subject, "warning", f"buttons point at {url}, which Mattermost takes for its own host", mend)
    allow = f"If {host} is a private address, Mattermost must list it in AllowedUntrustedInternalConnections."
    try:
        Web().fetch(f"{url}/healthz", "GET", f"{url}/healthz")
    except Refused as error:
        mend = "Forward /mattermost/ and /healthz at CONDORBOT_PUBLIC_URL to CONDORBOT_LISTEN."
        return Check(subject, "warning", str(error), f"{mend} {allow}")
    except ChatError:
        mend = "Start condorbot serve. If it is running, check CONDORBOT_PUBLIC_URL."
        return Check(subject, "warning", f"nothing answers at {url}", f"{mend} {allow}")
    return Check(subject, "ok", f"{url} answers from this host. {allow}")


def _is_local(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
