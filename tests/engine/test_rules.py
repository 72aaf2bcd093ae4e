import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.case import Case
from rules.engine.examples import faults
from rules.engine.rulebook import load_rulebook
from rules.model.site import load_site
from rules.text.documents import BadDocument
from tests.kit.bot import condorbot

BOOK = load_rulebook()
RULE = """\
- id: licence-missing
  cause: licence-missing
  title: no licence
  priority: 70
  when: {text: 'no licence for (?P<product>\\w+)'}
  summary: "{{ who }} has no licence for {{ product }}."
  examples: {match: no licence for sim}
"""
LPC = (
    "(JobUniverse == 5 && JobStatus == 2 && ((time() - EnteredCurrentStatus) > 86400 * 2)) || (JobRunCount > 10)"
    " || (JobStatus == 5 && (time() - EnteredCurrentStatus) > 86400 * 7) || (DiskUsage > 40000000)"
)


def book_with(folder, text, site="generic"):
    (folder / "own.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_rulebook(site, [folder])


def test_every_rule_passes_its_examples():
    assert [f"{rule.id}: {fault}" for rule in BOOK.rules for fault in faults(BOOK, rule)] == []


def test_no_sentence_is_cut_short():
    """YAML ends an unquoted text at " #", as in a #! line."""
    sentences = [text.strip() for rule in BOOK.rules for text in (rule.summary, rule.check, *rule.advice) if text]
    assert [text for text in sentences if not text.endswith((".", "?", "}"))] == []


def test_every_hold_code_has_a_rule():
    codes = [*range(50), *range(1000, 1023), 1024, *range(1026, 1038)]  # 1023 is a removal, 1025 a good checkpoint
    assert [code for code in codes if BOOK.rule_for(Case("", "hold", code, 0)) is None] == []


@pytest.mark.parametrize(
    "text",
    [
        "my job ran out of memory yesterday, is the limit 2 GB?",
        "does SYSTEM_PERIODIC_HOLD have a memory limit here?",
        "I removed the old files because the disk was over the limit",
        "the meeting was held due to time limit problems",
        "error: expected ';' before '}' token",
        "job exceeded the memory limit again, what should I do",
        "API rate limit exceeded, try again in 2 hours",
        "see 12.0 for the run time",
    ],
)
def test_chatter_matches_nothing(text):
    assert BOOK.rule_for(Case(text)) is None


def test_a_quoted_policy_of_several_topics_is_a_guess_that_names_the_others():
    finding = BOOK.explain(Case(f"The system macro SYSTEM_PERIODIC_REMOVE expression '{LPC}' evaluated to TRUE"))
    assert finding.confidence == "guess"
    assert "time on hold, restarts and disk use" in finding.check


def test_a_quoted_policy_that_is_cut_short_keeps_its_topic():
    finding = BOOK.explain(Case("The job attribute PeriodicHold expression '(JobStatus == 2 && (MemoryUsage > Requ"))
    assert finding.cause == "memory-exceeded"


_PIECES = [example.text for rule in BOOK.rules for example in rule.examples.match]


@given(
    st.lists(st.tuples(st.sampled_from(_PIECES), st.integers(0, 60), st.integers(0, 300)), max_size=3),
    st.text(max_size=8),
    st.sampled_from([None, *range(50)]),
)
def test_any_scrap_of_reasons_can_be_worded(pieces, noise, code):
    text = noise.join(piece[start:end] for piece, start, end in pieces)
    assert BOOK.explain(Case(text, "message" if code is None else "hold", code)).summary


def test_a_huge_reason_is_bounded_and_keeps_its_end():
    text = f"Failed to execute '/a' with arguments {'@channel ' * 12_000}: (errno=8: 'Exec format error')"
    finding = BOOK.explain(Case(text))
    assert finding.cause == "exec-format"
    assert len(finding.evidence[0]) < 500


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("summary:", "sumary:", "did you mean 'summary'"),
        ("  title: no licence\n", "", "title: this key is missing: add it"),
        ("no licence for (?P", "no(?= )(?P", "when.0.text.0: .* no look-around"),
        ("'no licence for (?P<product>\\w+)'", "{any: [a, '(b']}", r"when.0.text.0: missing \): \(b"),
        ("'no licence for (?P<product>\\w+)'", "{all: [a]}", "when.0.text.0: expected a pattern, or 'any:' and a list"),
        ("{{ product }}", "{{ prodct }}", "summary: unknown name 'prodct': use one of"),
        ("{{ product }}", "{{ product", "summary: .* Mend the template"),
        ("priority: 70", "priority: high", "priority: expected a valid integer or one of last-resort, topic"),
        ("{text: 'no licence for (?P<product>\\w+)'}", "{}", "when.0: an empty condition"),
        ("  title", "\ttitle", "line 3: .* Indent with spaces"),
    ],
)
def test_a_wrong_rule_file_names_the_file_the_key_and_the_mend(tmp_path, right, wrong, words):
    with pytest.raises(BadDocument, match=f"own.yaml: .*{words}"):
        book_with(tmp_path, RULE.replace(right, wrong))


@pytest.mark.parametrize(
    "saved", [RULE.replace("\n", "\r\n").encode(), RULE.encode("utf-8-sig"), RULE.encode("utf-16")]
)
def test_a_rule_file_may_be_saved_on_windows(tmp_path, saved):
    assert book_with(tmp_path, saved).explain(Case("no licence for sim")).summary == "The job has no licence for sim."


def test_a_list_is_all_of_its_patterns_and_any_is_one_of_them(tmp_path):
    texts = r"[flexlm, {any: ['no licence for (?P<product>\w+)', '(?P<product>\w+) is not licensed']}]"
    book = book_with(tmp_path, RULE.replace(r"'no licence for (?P<product>\w+)'", texts))
    assert book.explain(Case("flexlm: no licence for sim")).summary == "The job has no licence for sim."
    assert book.explain(Case("flexlm: fit is not licensed")).summary == "The job has no licence for fit."
    assert book.rule_for(Case("fit is not licensed")) is None


def test_a_sites_rule_replaces_the_built_in_one(tmp_path):
    book = book_with(tmp_path, RULE.replace("id: licence-missing", "id: hold-spooling"))
    assert book.explain(Case("Spooling input data files")).cause == "unknown"
    assert BOOK.explain(Case("Spooling input data files")).cause == "spooling"


def test_a_sites_profile_is_laid_over_the_built_in_one(tmp_path):
    (tmp_path / "sites").mkdir()
    (tmp_path / "sites/lpc.yaml").write_text("commands: {check_quota: myquota}\nlimits: {running: 3d}")
    site = load_site("lpc", [tmp_path])
    assert (site.commands["check_quota"], site.limits.running, site.limits.restarts) == ("myquota", 259_200, 10)
    assert "-voms cms" in site.commands["renew_proxy"]


def test_an_unknown_site_lists_the_known_ones():
    with pytest.raises(BadDocument, match=r"choose one of .*generic, .*lpc, ospool"):
        load_site("lcp")


def test_the_command_reports_a_failing_example(tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/own.yaml").write_text(RULE.replace("match: no licence for sim", "match: all is well"))
    (tmp_path / "config.yaml").write_text("site: lpc\nrules: rules")
    result = condorbot("rules", "test", "--config", tmp_path / "config.yaml")
    assert result.returncode == 1
    assert "licence-missing: must explain 'all is well'" in result.stdout
