from contextlib import closing

import pytest

from bot.platforms import front_ends
from tests.chat.mattermost import Mattermost
from tests.chat.slack import Slack
from tests.kit.waiting import free_port


@pytest.fixture(params=["slack", "mattermost"])
def service(request):
    with closing(Slack(socket_mode=True) if request.param == "slack" else Mattermost()) as fake:
        yield fake
        assert not fake.complaints


@pytest.fixture
def front_end_for(monkeypatch):
    """A front end in this process, not yet started."""
    made = []

    def make(service, **variables):
        listen = {"CONDORBOT_LISTEN": f"127.0.0.1:{free_port()}"}
        for name, value in (service.environment | listen | variables).items():
            monkeypatch.setenv(name, value)
        [front_end] = front_ends()
        made.append(front_end)
        return front_end

    yield make
    for front_end in made:
        front_end.chat.people.stop()
