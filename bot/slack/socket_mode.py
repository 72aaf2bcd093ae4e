"""Socket Mode's envelopes, handed to Bolt.

The SDK's own client is not used: after a drop it spins on the closed socket for five pings, and says it is connected.
"""

import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from slack_bolt import App, BoltRequest
from websockets.sync.client import ClientConnection

from bot.chat.socket import KeptOpen
from bot.slack.api import Api, Json


class SocketMode(KeptOpen):
    def __init__(self, app: App, api: Api, app_token: str, first_url: str | None) -> None:
        super().__init__("Slack")
        self._app, self._api, self._app_token, self._unused_url = app, api, app_token, first_url
        # Bolt polls for its listener's ack, which would hold up the acks of the envelopes behind.
        self._dispatching = ThreadPoolExecutor(4, "bolt")

    def stop(self) -> None:
        super().stop()
        self._dispatching.shutdown()

    def address(self) -> tuple[str, Mapping[str, str]]:
        url, self._unused_url = self._unused_url, None
        return url or socket_url(self._api, self._app_token), {}

    def receive(self, frame: Json, socket: ClientConnection) -> None:
        if frame.get("type") == "disconnect":
            self.renew(socket)
        elif "envelope_id" in frame:
            socket.send(json.dumps({"envelope_id": frame["envelope_id"]}))
            self._dispatching.submit(self._app.dispatch, BoltRequest(mode="socket_mode", body=frame["payload"]))


def socket_url(api: Api, app_token: str) -> str:
    return str(api.call("apps.connections.open", app_token=app_token)["url"])
