"""What is sent arrives as it was written, and what was typed is what the desk gets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.mattermost import typed as mattermost
from bot.mattermost.render import Renderer
from bot.slack import typed as slack
from handlers.core.ports.chat import ChatError
from handlers.core.reply import Button, Message, Part, code, headline, link, note, quote, rows_of, table, text
from handlers.core.request import Person
from tests.chat.mattermost_api import read_markdown

ANSWER = Message(
    [
        headline("5120.7 ran out of memory: it used 2,460 MB and had asked for 2,100 MB."),
        note("Held 3 h ago on schedd3@ap.example.org."),
        quote("memory usage exceeded request_memory (code 21/102)\nMemory < 1024 || Disk > 5"),
        text("Next time: request_memory = 3072, as in ~/jobs/*.sub."),
        code("condor_qedit 5120 RequestMemory 3072 && condor_release 5120"),
        link("More about memory", "https://example.org/memory_(MB)"),
    ],
    [Button("Raise to 3,072 MB…", "fix", style="primary", token="a" * 32), Button("Details", "say", token="b" * 32)],
)
MARKUP = [*"@#*_~`[]()<>!&;:|\\-+=.$ \n1ax", "@channel", "https://", "www.", "```", "&amp;", "&#64;", "](", "1. ", "é"]


@pytest.fixture
def chat(service, front_end_for):
    return front_end_for(service).chat


def general(service):
    return f"{service.platform}:{service.channel_id('general')}"


def test_an_answer_on_the_wire(service, front_end_for, snapshot):
    front_end_for(service, CONDORBOT_PUBLIC_URL="http://127.0.0.1:1").chat.post(general(service), ANSWER)
    [seen] = service.seen
    assert seen.raw == snapshot
    assert seen.buttons == ["Raise to 3,072 MB…", "Details"]


@given(st.sampled_from([headline, text, note, quote, code]), st.lists(st.sampled_from(MARKUP), min_size=1).map("".join))
def test_no_text_becomes_markdown(kind, words):
    shown = read_markdown(Renderer("", str).text(Message([kind(words)])))
    assert (shown["text"].split(), shown["pings"], shown["links"]) == (words.split(), [], [])


def test_an_answer_past_the_size_limit_comes_whole_as_a_file(service, chat):
    posted = chat.post(general(service), long := Message([code(f"{n} " + "<é>" * 900) for n in range(40)]))
    assert "answer.txt" in service.seen[0].text
    assert service.seen[-1].files["answer.txt"].decode().count("<é>") == 40 * 900
    chat.update(posted, long)
    assert "more than fits" in service.seen[0].text


def test_a_chart_and_a_file_are_attached(service, chat):
    parts = [text("Memory"), Part("chart", "rising", content=b"\x89PNG"), Part("file", "job.err", content=b"oops")]
    chat.post(general(service), Message(parts))
    files = {name: content for seen in service.seen for name, content in seen.files.items()}
    assert files == {"chart.png": b"\x89PNG", "job.err": b"oops"}


def test_an_update_takes_the_buttons_away(service, chat):
    chat.update(chat.post(general(service), ANSWER), Message([text("Done.")]))
    assert [(seen.text, seen.buttons) for seen in service.seen] == [("Done.", [])]


def test_failures_say_whether_and_when_to_try_again(service, chat):
    def failure(channel):
        with pytest.raises(ChatError) as raised:
            chat.post(f"{service.platform}:{service.channel_id(channel)}", ANSWER)
        return raised.value.permanent, raised.value.retry_after

    service.fail(429, retry_after=7)
    service.fail(502)
    assert [failure("general"), failure("general"), failure("elsewhere")] == [(False, 7), (False, None), (True, None)]
    with service.outage():
        assert failure("general") == (False, None)


def test_people(service, chat):
    service.timezones["alice"] = "America/Chicago"
    service.deactivated.add("bob")
    names = ("alice", "bob", "gina", "otto", "condorbot")
    alice, *others = (chat.person(f"{service.platform}:{service.user_id(name)}") for name in names)
    assert alice == Person(alice.id, "alice", True, "America/Chicago")
    assert not any(person.member for person in others)


@pytest.mark.parametrize("service", ["slack"], indirect=True)
def test_slacks_login_page_is_no_file_and_the_token_stays_with_slack(service, chat):
    service.files["F1"] = {"content": (page := b"<html>404 from the origin</html>")}
    assert chat.api.download({"url_private": f"{service.url}/download/F1", "size": len(page)}) == page
    service.scopes.remove("files:read")
    with pytest.raises(ChatError, match="files:read"):
        chat.api.download({"url_private": f"{service.url}/download/F1"})
    with pytest.raises(ChatError, match="not kept by Slack"):
        chat.api.download({"url_private": f"{service.url.replace('127.0.0.1', 'localhost')}/download/F1"})


@pytest.mark.parametrize(
    ("delivered", "typed"),
    [
        ("<@UBOT>\xa0why <tel:765965450|76596545.0>", "why 76596545.0"),
        ("<@UBOT|condorbot>: link <@U1|bob> <mailto:bob@ap.org>", "link @slack:U1 bob@ap.org"),
        ("<http://ap.example.org|ap.example.org>#12.0 in <#C1|help>", "ap.example.org#12.0 in #help"),
        ("A &lt; 1 &amp;&amp; B &gt; 2 &amp;lt;", "A < 1 && B > 2 &lt;"),
        ("A < 1 && B > 2 at <127.0.0.1:9618?sock=a>", "A < 1 && B > 2 at <127.0.0.1:9618?sock=a>"),
        ("&lt;@U1&gt; <!here>", "<@U1> @here"),
    ],
)
def test_slacks_markup_is_undone(delivered, typed):
    assert slack.as_typed(delivered, "UBOT") == typed


@pytest.mark.parametrize(
    ("delivered", "typed", "mentioned"),
    [
        ("@CondorBot: why [12.0](tel:120)", "why 12.0", True),
        ("link @bob to bob@ap.org, @condorbot", "link @mattermost:b1 to bob@ap.org,", True),
        ("ask @condorbot2 or `@condorbot`, @all", "ask @condorbot2 or `@condorbot`, @all", False),
        ("```\n@bob [a](http://b)\n```", "```\n@bob [a](http://b)\n```", False),
    ],
)
def test_mattermosts_markup_is_undone(delivered, typed, mentioned):
    assert mattermost.as_typed(delivered, "condorbot", lambda name: "mattermost:b1" * (name == "bob")) == typed
    assert mattermost.mentions(delivered, "condorbot") == mentioned


def test_a_table_becomes_labelled_lines():
    rows = table([("user", "jobs", "such as"), ("alice", 1, "1.0 on ap1"), ("bob", "1,200", "-")])
    assert rows_of(rows) == [("alice", "1 job · such as: 1.0 on ap1"), ("bob", "1,200 jobs")]
