"""The configuration file, as people write it."""

from pathlib import Path

import pytest

from bot.config import load_settings, variable
from rules.model.job import Account
from rules.text.documents import BadDocument

CLEAN = """\
site: generic
pools:
  - name: main
    trusted_schedds: all
    readable_paths: [/home]
accounts:
  "slack:U123": alice
staff: ["slack:U9"]
history: 2d
"""


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "bot.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(path)

    return load


def test_a_clean_file(load):
    settings = load(CLEAN)
    assert settings.accounts_of("slack:U123") == [Account("main", "alice")]
    assert settings.pool("main").readable_on("any") == (Path("/home"),)
    assert (settings.staff, settings.history) == (("slack:U9",), 172800)


@pytest.mark.parametrize(
    "variant",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        f"---\n{CLEAN}support_channels:\n",
        CLEAN.replace('"', ""),
        CLEAN.replace('"slack:U123"', "“slack:U123”"),
        CLEAN.replace("  ", "\u00a0\u00a0"),
        CLEAN.replace('["slack:U9"]', "Slack:U9"),
        CLEAN.replace('["slack:U9"]', "[slack: U9]"),
        CLEAN.replace("2d", "48 hours"),
        CLEAN.replace("  - name: main", "  main:"),
    ],
)
def test_an_ordinary_variant_means_the_same(load, variant):
    assert load(variant) == load(CLEAN)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("staf: []", "unknown key 'staf': did you mean 'staff'?"),
        ("pools:\n- colector: cm", "pools.0: unknown key 'colector': did you mean 'collector'?"),
        ("staff: [U123]", "staff.0: 'U123' is no chat id: write the platform and its id"),
        ("visibility: all", "visibility: expected 'members', 'linked' or 'owner', found 'all'"),
        ("history: soon", "history: 'soon' is no length of time: write it as 90s"),
        ("history: 7", "history: 7 has no unit: write it as 7d"),
        ("retention: {audit: 365}", "retention.audit: it would delete rows after 6 min"),
        ("retention: {messages: 6m}", "retention.messages: .*give a day or more"),
        ("support: {incident_window: 60}", "support: incident_window is shorter than incident_interval"),
        ("accounts: {'slack:U1': osg/ana}", "accounts.slack:U1: no pool is called 'osg'"),
        ("pools: [{readable_paths: home}]", "'home' is relative: give the whole path"),
        ("pools: [{collector: a}, {collector: b}]", "two have the same name"),
        ("staff: []\nsite: lpc\nstaff: []", "line 3: the key 'staff' stands twice"),
        ("pools:\n\t- name: a", "line 2: .*Indent with spaces"),
        ("pools: [{name: '8.0'}]", "pools.0.name: '8.0' will not do: start with a letter"),
        ("- site", "expected 'key: value' lines"),
        (b"site: \xe9", "save it as UTF-8"),
    ],
)
def test_a_wrong_file_names_itself_the_key_and_the_mend(load, content, said):
    with pytest.raises(BadDocument, match=rf"bot\.yaml: .*{said}"):
        load(content)


def test_a_secret_can_come_from_a_file(tmp_path, monkeypatch):
    monkeypatch.setenv("SOME_TOKEN_FILE", str(tmp_path / "token"))
    with pytest.raises(BadDocument, match="SOME_TOKEN_FILE: cannot read"):
        variable("SOME_TOKEN")
    (tmp_path / "token").write_bytes(b"\xef\xbb\xbfabc\r\n")
    assert variable("SOME_TOKEN") == "abc"
