import pytest

from rules.text.fingerprints import fingerprint


@pytest.mark.parametrize(
    ("message", "of_an_incident", "of_an_alert"),
    [
        (
            "Error from slot1_7@wn12.example.org: STARTER at <10.0.0.7:9618> cannot write"
            " /eos/u/al/part12.root (errno 28)",
            "Error from HOST: STARTER at HOST cannot write PATH (errno N)",
            "Error from #: STARTER at # cannot write /eos/u/al/part#.root (errno )",
        ),
        (
            "Job 4411.3 removed after 172800 s, see https://example.org/limits?v=2 token=abcdef0123456789abcdef",
            "Job N.N removed after N s, see URL token=[redacted]",
            "Job .# removed after  s, see https://example.org/limits?v= token=abcdef#abcdef",
        ),
    ],
)
def test_stored_fingerprints_are_still_those_of_schema_0005(message, of_an_incident, of_an_alert):
    assert (fingerprint(message), fingerprint(message, "figures")) == (of_an_incident, of_an_alert)


@pytest.mark.parametrize(
    ("level", "message", "alike", "unlike"),
    [
        ("numbering", "part12.root: errno 2", "part7.root: errno 2", "part12.root: errno 13"),
        ("log", "12:30:01 pid 4711 exit 1", "09:02:44 pid 52001 exit 1", "12:30:01 pid 4711 exit 2"),
        ("job", "slot1@a.org: exit 1", "slot1_9@b.org: exit 1", "slot1@a.org: exit 2"),
        ("figures", "/a used 5 MB", "/a used 700 MB", "/b used 5 MB"),
        ("user", "cannot read /home/al/x", "cannot read /data/bo/y", "cannot write /home/al/x"),
    ],
)
def test_each_level_keeps_what_tells_its_messages_apart(level, message, alike, unlike):
    assert fingerprint(message, level) == fingerprint(alike, level) != fingerprint(unlike, level)
