import pytest

from tests.chat.conftest import front_end_for, service  # noqa: F401
from tests.chat.smtp import Smtp


@pytest.fixture
def smtp(request, tmp_path, monkeypatch):
    with Smtp(tmp_path, getattr(request, "param", "starttls")) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server
