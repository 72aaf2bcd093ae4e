"""The phrasings, the heads that are trained on them, and the model's loading."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from bot.doctor.language import language_checks
from bot.model.command import make_ready
from bot.model.loading import TOKENIZER, load
from handlers.app.answer import public_names
from handlers.app.registry import COMMANDS, COMMANDS_BY_NAME
from handlers.core.sections.language import LanguageSettings
from handlers.core.settings import Settings
from handlers.language.classifier import training
from handlers.language.classifier.features import plain
from handlers.language.classifier.heads import OF_COMMANDS, OF_FRAMES, EncoderHead, NgramHead
from handlers.language.intent import intent_of
from handlers.language.meaning import Meaning
from rules.engine import faq
from tests.benchmarks.questions import AT_ONCE, MISREAD, ONE_CLICK, changes_jobs, read, verdict
from tests.kit.bot import NO_POOL, condorbot
from tests.kit.language import classifier, understood

LESSONS = training.read_lessons()
PHRASINGS = LESSONS[OF_COMMANDS]
UNTRAINED = [case for case in read(Path(__file__).with_name("untrained.jsonl")) if case["accept"] != ["explain"]]
DEFAULT = LanguageSettings()


@pytest.mark.parametrize("files", [OF_COMMANDS, OF_FRAMES])
def test_the_shipped_heads_were_trained_on_these_phrasings(files):
    digests = {str(NgramHead.read(files.ngram).phrasings), str(EncoderHead.read(files.encoder).phrasings)}
    assert digests == {training.digest_of(LESSONS[files])}, "run condorbot model train"


def test_every_command_and_general_answer_has_phrasings():
    labels = {label.partition("/")[0] for label in PHRASINGS}
    assert {command.name for command in COMMANDS if command.example} - labels == {"condor_qedit"}
    assert {label.removeprefix("faq:") for label in PHRASINGS if label.startswith("faq:")} == set(faq.entries())


def test_each_phrasing_reaches_its_own_command():
    def reached(text):
        if asked := intent_of(text, COMMANDS):
            return public_names(Meaning(asked)).command or asked.command
        chances = Counter()
        for label, chance in classifier().probabilities(text).items():
            chances[label.partition("/")[0]] += chance
        return chances.most_common(1)[0][0]

    taken = ((label.partition("/")[0], reached(text), text) for label, own in PHRASINGS.items() for text in own)
    assert not (strays := [each for each in taken if each[0] != each[1]]), strays


def test_the_untrained_messages_are_not_among_the_phrasings():
    assert not {plain(case["text"]) for case in UNTRAINED} & {plain(text) for own in PHRASINGS.values() for text in own}


@pytest.mark.parametrize(("with_model", "floors"), [(True, (0.85, 0.95, 0.03)), (False, (0.7, 0.9, 0.04))])
def test_untrained_messages_are_understood(with_model, floors, tmp_path):
    by = classifier() if with_model else load(LanguageSettings(folder=tmp_path)).classifier
    cases = [case for case in UNTRAINED if case["accept"][0] in (*COMMANDS_BY_NAME, "none")]
    taken = [understood(case["text"], staff=case.get("staff"), by=by) for case in cases]
    share = Counter(verdict(each, case["accept"]) for each, case in zip(taken, cases, strict=True))
    at_once, with_a_click, misread = (each * len(cases) for each in floors)
    assert share[AT_ONCE] >= at_once
    assert share[AT_ONCE] + share[ONE_CLICK] >= with_a_click
    assert share[MISREAD] <= misread
    assert all(case.get("change") for each, case in zip(taken, cases, strict=True) if changes_jobs(each.command))


@pytest.mark.parametrize("text", ["", " ", "?", "\ud800", "\0", "é" * 50_000, "why " * 50_000, "9" * 500], ids=len)
def test_any_text_gets_probabilities(text):
    assert sum(classifier().probabilities(text).values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("text", "loads"),
    [
        ("why is 76596545.0 held", False),
        ("whats eating 76596545.0", True),
    ],
)
def test_only_a_persons_own_words_load_the_model(text, loads):
    script = "import sys; from bot.cli import main; main(sys.argv[1:], standalone_mode=False); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, "demo", text], capture_output=True, text=True, env=NO_POOL)
    modules = set(done.stdout.splitlines()[-1].split())
    assert "handlers.app.answer" in modules
    assert modules & {"numpy", "onnxruntime", "huggingface_hub"} == ({"numpy", "onnxruntime"} if loads else set())


def test_json_says_what_was_understood():
    answer = json.loads(condorbot("demo", "--json", "whats wrong with 99999.0").stdout)
    assert answer["understood"] == {"command": "why", "choices": []}


@pytest.mark.parametrize(("content", "finding"), [(None, "I cannot read"), (b"<html>", "no sentence encoder")])
def test_without_a_model_the_ngrams_serve_and_doctor_says_so(tmp_path, content, finding):
    settings = Settings.model_validate({"language": {"folder": tmp_path, "file": "model.onnx"}})
    for name in ("model.onnx", TOKENIZER) if content else ():
        (tmp_path / name).write_bytes(content)
    [check] = language_checks(settings)
    assert (check.state, finding in check.finding, "n-grams" in check.finding) == ("warning", True, True)
    assert understood("how busy is the cluster today", by=load(settings.language).classifier).command == "pool"


def test_the_default_model_works_from_any_folder_untrained(tmp_path):
    (tmp_path / "model.onnx").symlink_to(DEFAULT.place / DEFAULT.file)
    (tmp_path / TOKENIZER).symlink_to(DEFAULT.place / TOKENIZER)
    [check] = language_checks(Settings.model_validate({"language": {"folder": tmp_path, "file": "model.onnx"}}))
    assert check.state == "ok"


def test_another_model_gets_a_head_of_its_own(tmp_path, monkeypatch):
    # Field 6 of an ONNX file is its description, so this is the same network under another digest.
    (tmp_path / "model.onnx").write_bytes((DEFAULT.place / DEFAULT.file).read_bytes() + b"\x32\x01x")
    (tmp_path / TOKENIZER).symlink_to(DEFAULT.place / TOKENIZER)
    settings = LanguageSettings(model="example/other", file="model.onnx", folder=tmp_path)
    assert "has not been trained" in load(settings).trouble
    digests = {tuple(each): training.digest_of(each) for each in LESSONS.values()}
    few = {files: {label: own[:3] for label, own in each.items()} for files, each in LESSONS.items()}
    monkeypatch.setattr(training, "read_lessons", lambda: few)
    monkeypatch.setattr(training, "digest_of", lambda phrasings: digests[tuple(phrasings)])
    make_ready(settings)
    head, loaded = EncoderHead.read(OF_COMMANDS.own(tmp_path)), load(settings)
    assert (loaded.trouble, bool(np.any(head.weights))) == ("", True)
    assert understood("is the farm busy at the moment", by=loaded.classifier).command == "pool"


def test_the_models_runtime_starts_no_telemetry(tmp_path):
    """If it does, it keeps a device id and its unsent events in the cache folder."""
    env = {name: value for name, value in NO_POOL.items() if name not in ("CI", "ORT_DISABLE_TELEMETRY")}
    answer = condorbot("demo", "--json", "is the farm very busy", env=env | {"XDG_CACHE_HOME": str(tmp_path)})
    assert json.loads(answer.stdout)["understood"]["command"] == "pool"
    assert not [*tmp_path.rglob("*onnxruntime*")]
