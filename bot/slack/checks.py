"""What `doctor` checks on Slack."""

from collections.abc import Iterator

from bot.chat.directory import bare
from bot.chat.network import network_mend, socket_check
from bot.front_end import Check
from bot.slack.api import Api, SlackError
from bot.slack.socket_mode import socket_url
from handlers.core.ports.chat import ChatError

SCOPES = frozenset(
    {"commands", "chat:write", "app_mentions:read", "im:history", "im:write", "users:read", "files:read", "files:write"}
    | {"channels:history", "channels:read", "groups:history", "groups:read"}
)
MEND_BOT_TOKEN = "Set SLACK_BOT_TOKEN to the Bot User OAuth Token (xoxb-…) from the app's OAuth & Permissions page."
MEND_APP_TOKEN = "Set SLACK_APP_TOKEN to an app-level token (xapp-…) with the scope connections:write."
_MEND_NETWORK = "Let this host reach Slack over HTTPS, directly or through HTTPS_PROXY."
_EXTRAS = (
    "Slack does not tell which the app has. It works without these, and deploy/slack-manifest.yaml adds them: "
    "member_joined_channel and member_left_channel, for public answers in channels of over 1,000 people; "
    "user_change and team_join, to notice a new guest or a deactivation at once; the shortcut Diagnose this"
)


def slack_checks(api: Api, app_token: str, channels: list[str]) -> Iterator[Check]:
    try:
        me = api.call("auth.test")
    except ChatError as error:
        yield _failed(api, "Slack token", error, MEND_BOT_TOKEN)
        return
    yield Check("Slack token", "ok", f"{me['user']} in {me['team']}")
    yield _scopes({name.lower(): value for name, value in me.headers.items()}.get("x-oauth-scopes"))
    yield Check("Slack events and shortcuts", "ok", _EXTRAS)
    if app_token:
        try:
            yield socket_check("Slack Socket Mode", socket_url(api, app_token), {})
        except ChatError as error:
            yield _failed(api, "Slack Socket Mode", error, MEND_APP_TOKEN)
    for channel in channels:
        yield _membership(api, channel, f"Check the id, and type /invite @{me['user']} in that channel.")


def _scopes(granted: str | None) -> Check:
    if granted is None:
        return Check("Slack scopes", "warning", "Slack did not list them", "Compare them with the app's manifest.")
    if missing := SCOPES - {scope.strip() for scope in granted.split(",")}:
        mend = "Add them under OAuth & Permissions, and reinstall the app."
        return Check("Slack scopes", "failed", f"missing: {', '.join(sorted(missing))}", mend)
    return Check("Slack scopes", "ok", "all that are needed")


def _membership(api: Api, channel: str, mend: str) -> Check:
    try:
        info = api.call("conversations.info", channel=bare(channel))["channel"]
    except ChatError as error:
        return _failed(api, f"Channel {channel}", error, mend)
    if not info.get("is_member"):
        return Check(f"Channel {channel}", "failed", f"the bot is not in #{info.get('name')}", mend)
    return Check(f"Channel {channel}", "ok", f"the bot is in #{info.get('name')}")


def _failed(api: Api, subject: str, error: ChatError, mend: str) -> Check:
    if not isinstance(error, SlackError):
        mend = network_mend(api.client.base_url, error) or _MEND_NETWORK
    return Check(subject, "failed", str(error), mend)
