"""Reads the posts that a message links to, and their files, where the asker could read them too."""

import logging
import re
from dataclasses import dataclass
from functools import partial

from bot.chat.directory import bare
from bot.chat.retry import Refused, retry
from bot.mattermost.api import Api, Json
from bot.mattermost.chat import MattermostChat
from bot.mattermost.typed import as_typed
from handlers.core.ports.chat import ChatError
from handlers.core.request import Person, Place, Quoted, Upload

log = logging.getLogger(__name__)

# On any host: people may know the server by another name than the bot does. Only the id is used.
_PERMALINK = re.compile(r"https?://[^\s<>()]{1,200}/pl/([a-z0-9]{26})\b")
_MOST_LINKS = 3


@dataclass(frozen=True)
class Linked:
    quoted: Quoted | None
    channels: list[Json]  # where those posts are

    def may_be_shown(self, api: Api, place: Place) -> bool:
        """Whether everyone in that place could open the links."""
        others = [channel for channel in self.channels if channel["id"] != bare(place.channel)]
        if not others or place.audience == "direct":
            return True
        if place.audience != "members":
            return False
        team = retry(partial(api.get, "channels", bare(place.channel)), 20)["team_id"]
        return all(channel["type"] == "O" and channel["team_id"] == team for channel in others)


def follow_links(chat: MattermostChat, person: Person, message: str) -> Linked:
    texts, uploads, channels = [], [], []
    for post_id in list(dict.fromkeys(_PERMALINK.findall(message)))[:_MOST_LINKS]:
        try:
            post, channel = retry(partial(_open, chat, person, post_id), 20)
        except ChatError as error:
            log.info("did not open a link for %s: %s", person.id, error)
            uploads.append(Upload("the linked message", 0, _refuse))
        else:
            texts.append(as_typed(_words(post), chat.me()["username"], lambda name: ""))
            uploads += uploads_of(chat.api, post)
            channels.append(channel)
    return Linked(Quoted("\n".join(texts), tuple(uploads)) if texts or uploads else None, channels)


def uploads_of(api: Api, post: Json) -> list[Upload]:
    return [_upload(api, post, file_id) for file_id in post.get("file_ids") or ()]


def _open(chat: MattermostChat, person: Person, post_id: str) -> tuple[Json, Json]:
    post = chat.api.get("posts", post_id)
    channel = chat.api.get("channels", post["channel_id"])
    if channel["type"] == "O" and person.member and chat.people.in_team(channel["team_id"], [bare(person.id)]):
        return post, channel
    chat.api.get("channels", channel["id"], "members", bare(person.id))  # refused if they are not one
    return post, channel


def _refuse() -> bytes:
    """In the same words whatever the cause, which would tell whether the post exists."""
    raise ChatError("you and I must both be able to read its channel", permanent=True)


def _words(post: Json) -> str:
    """Bots and webhooks put theirs in attachments."""
    attachments = (post.get("props") or {}).get("attachments") or ()
    more = (each.get(key) for each in attachments for key in ("pretext", "title", "text"))
    return "\n".join(filter(None, [post["message"], *more]))


def _upload(api: Api, post: Json, file_id: str) -> Upload:
    info = next((file for file in (post.get("metadata") or {}).get("files") or () if file["id"] == file_id), None)
    try:
        info = info or retry(partial(api.get, "files", file_id, "info"), 20)
    except ChatError as error:
        log.warning("could not look up a file: %s", error)
        info = {"name": "the file", "size": 0}
    return Upload(info["name"], info["size"], partial(_download, api, file_id))


def _download(api: Api, file_id: str) -> bytes:
    try:
        return retry(partial(api.fetch, "GET", "files", file_id), 20)
    except Refused as error:
        if error.status == 403:  # a public channel's posts are open to its team, and its files only to its members
            raise ChatError("I must be in its channel", permanent=True) from error
        raise
