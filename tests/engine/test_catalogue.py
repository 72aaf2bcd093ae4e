"""Every finding comes from the catalogue, and so takes what a site says of it."""

import re

import pytest
import yaml

from rules.engine.examples import faults, warnings
from rules.engine.rulebook import load_rulebook
from rules.idle.needs import _NEEDS
from rules.incidents.failures import pasted_failure
from rules.model.causes import built_in_causes
from rules.paste.messages import findings_in
from rules.text.documents import BadDocument
from tests.kit.bot import ROOT, condorbot
from tests.kit.recording import capture, captures, job, record

BOOK = load_rulebook()
SOURCE = {path: path.read_text() for floor in ("bot", "handlers", "rules") for path in (ROOT / floor).rglob("*.py")}


def site_folder(folder, rules=(), **profile):
    (folder / "sites").mkdir(parents=True)
    (folder / "sites/generic.yaml").write_text(yaml.safe_dump(profile))
    (folder / "own.yaml").write_text(yaml.safe_dump(list(rules)))
    return folder


def book_with(folder, rules=(), **profile):
    return load_rulebook(folders=[site_folder(folder, rules, **profile)])


def every_finding(book):
    for rule in book.rules:
        yield book.explain(rule.examples.match[0].case()) if rule.when else book.finding(rule.id, **rule.values)


def test_no_finding_is_built_past_the_catalogue():
    assert [path.name for path, text in SOURCE.items() if re.search(r"\bFinding\(", text)] == ["wording.py"]


def test_every_id_that_an_analyser_selects_is_there():
    selected = {name for text in SOURCE.values() for name in re.findall(r'\b(?:finding|found)\(\s*"(.+?)"', text)}
    assert len(selected) > 15
    assert selected - {rule.id for rule in BOOK.rules if not rule.when} == set()


def test_the_causes_are_those_that_the_rules_name():
    named = {form.cause for rule in BOOK.rules for form in (rule, *map(rule.varied, rule.but))}
    assert named == built_in_causes().keys()
    assert {other for cause in built_in_causes().values() for other in cause.replaces} <= named
    labels = [cause.label for cause in built_in_causes().values()]
    assert all(labels)
    assert len(set(labels)) == len(labels)


@pytest.mark.parametrize("site", ["generic", "lpc", "jlab", "ospool", "htcondor-ce"])
def test_nothing_in_a_built_in_profile_goes_unused(site):
    assert list(warnings(load_rulebook(site))) == []


@pytest.mark.parametrize("key", ["rule", "cause"])
def test_every_finding_takes_a_note_and_a_link(tmp_path, key):
    names = {getattr(finding, key) for finding in every_finding(BOOK)}
    notes, links = ({name: f"{kind}/{name}" for name in names} for kind in ("note", "https://example.org"))
    for finding in every_finding(book_with(tmp_path, notes=notes, links=links)):
        name = finding.rule if finding.rule in names else finding.cause
        assert notes[name] in finding.advice
        assert links[name] in [link.url for link in finding.links]


def test_every_finding_can_be_reworded_and_keeps_the_rest(tmp_path):
    book = book_with(tmp_path, [{"id": rule.id, "summary": f"Ours for {rule.id}."} for rule in BOOK.rules])
    for before, after in zip(every_finding(BOOK), every_finding(book), strict=True):
        assert after.summary == f"Ours for {before.rule}."
        assert (after.rule, after.advice, after.fixes) == (before.rule, before.advice, before.fixes)


def test_a_rewording_holds_in_every_variant_and_may_use_the_values(tmp_path):
    book = book_with(tmp_path, [{"id": "idle-unchecked", "advice": "Tell us that {{ problem }}."}])
    assert book.finding("idle-unchecked", problem="it rains", no_machines=True).advice == ("Tell us that it rains.",)


def test_a_whole_rule_replaces_a_detected_one(tmp_path):
    rule = {
        "id": "idle-deferred",
        "cause": "later",
        "title": "later",
        "when": {"text": "zzz"},
        "summary": "{{ start }}",
    }
    finding = book_with(tmp_path, [rule]).finding("idle-deferred", start="At noon.")
    assert (finding.cause, finding.summary) == ("later", "At noon.")


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ({"id": "idle-defered", "cause": "x", "title": "x", "summary": "x"}, "when: this key is missing"),
        ({"id": "idle-defered", "advice": "x"}, "no rule has this id.*did you mean 'idle-deferred'"),
        ({"id": "idle-deferred", "advice": "{{ strat }}"}, "advice: unknown name 'strat': use one of .*start"),
    ],
)
def test_a_wrong_rewording_is_refused(tmp_path, entry, words):
    with pytest.raises(BadDocument, match=words):
        book_with(tmp_path, [entry])


def test_a_rewording_that_cannot_be_filled_in_fails_its_test(tmp_path):
    book = book_with(tmp_path, [{"id": "idle-deferred", "advice": "{{ start|mb }}"}])
    [fault] = faults(book, book.by_id["idle-deferred"])
    assert fault.startswith("cannot be worded")


def test_the_list_has_every_finding():
    lines = condorbot("rules", "list").stdout.splitlines()
    assert {line.split()[1] for line in lines} == BOOK.by_id.keys()
    assert [line for line in lines if "{" in line] == []


def test_a_sites_words_reach_the_answers(start_bot, tmp_path):
    reason = "Failed to execute '/x/run.sh': (errno=8: 'Exec format error')"
    held = job("1.0", HoldReason=reason, HoldReasonCode=6, Cmd="/home/alice/run.sh", EnteredCurrentStatus=2**32)
    idle = capture("request-memory-too-large/job.ad", ClusterId=2)
    slots = captures("pslot-full/slots.ad")
    pool = record(tmp_path / "pool", [held, idle], slots=slots, files={"/home/alice/run.sh": "echo"})
    notes = {"job-requirements-unmatched": "Big nodes are at ap2.", "exec-format": "Copy our template."}
    folder = site_folder(tmp_path / "rules", notes=notes, links={"idle-clause-unmet": "https://example.org/big"})
    bot = start_bot(pool, rules=[folder], pools=[{"readable_paths": ["/home"]}], workers=1)
    assert re.search(r"(?s)Big nodes are at ap2\..*https://example.org/big", bot.ask("why 2.0").text)
    assert re.search(r"(?s)run\.sh has no #! line.*Copy our template\.", bot.ask("why 1.0").text)


def test_a_note_that_no_answer_can_use_is_reported_and_still_loads(tmp_path):
    rule = {"id": "hold-spooling", "advice": "See {{ site.links.wiki }}."}
    notes = {"quota-exeeded": "Use /data.", "monitoring": "See the charts."}
    links = {"ticket": "https://example.org", "wiki": "https://example.org", "zzz": "https://example.org"}
    site_folder(tmp_path / "rules", [rule], notes=notes, links=links, causes={"qqq": {"blame": "site"}})
    (tmp_path / "config.yaml").write_text("rules: rules")
    result = condorbot("rules", "test", "--config", tmp_path / "config.yaml")
    assert result.returncode == 0
    assert re.findall(r"warning: site: (\w+): .*? '(.+?)'", result.stdout) == [
        ("notes", "quota-exeeded"),
        ("links", "zzz"),
        ("causes", "qqq"),
    ]
    assert "did you mean 'quota-exceeded'?" in result.stdout


def own_rule(cause, text):
    return {"id": cause, "cause": cause, "title": f"title of {cause}", "when": {"text": text}, "summary": "Ours."}


@pytest.mark.parametrize("cause", ["scratch-full", "scratch-exceeded", "proxy-scratch"])
def test_the_spelling_of_a_sites_cause_decides_nothing(tmp_path, cause):
    book = book_with(tmp_path, [own_rule(cause, "scratch")])
    assert pasted_failure(book, "/scratch: No space left on device", cause).blame == "site"
    assert pasted_failure(book, "/scratch is closed", cause).blame == "usually job"
    assert book.cause(cause).label == f"title of {cause}"


def test_a_site_says_what_its_causes_are(tmp_path):
    rules = [own_rule("wrapper-gave-up", "wrapper gave up")]
    log = "12:00:01 wrapper gave up\n\n12:00:02 bash: line 1: 77 Segmentation fault (core dumped) ./a"

    def order(book):
        return [finding.cause for finding in findings_in(book, f"slot1@wn\n{log}")]

    assert order(book_with(tmp_path / "plain", rules)) == ["wrapper-gave-up", "job-crashed"]
    causes = {"wrapper-gave-up": {"chain": "aftermath", "blame": "site"}, "disk-full": {"blame": "job"}}
    book = book_with(tmp_path / "said", rules, causes=causes)
    assert order(book) == ["job-crashed", "wrapper-gave-up"]
    assert pasted_failure(book, "wrapper gave up", "wrapper-gave-up").blame == "site"
    assert (book.cause("disk-full").blame, book.cause("disk-full").label) == ("job", "hit a full disk")


def test_every_need_has_its_advice():
    needs = {*_NEEDS.values()}
    values = BOOK.by_id["idle-clause-unmet"].values | {"hints": needs, "remedy": None, "flocks_to": []}
    assert len(set(BOOK.finding("idle-clause-unmet", **values).advice)) == len(needs)
