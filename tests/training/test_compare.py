import hashlib
import json
import os
import shutil
from pathlib import Path

import pytest
from django.core.management import call_command
from playwright.sync_api import sync_playwright

from dashboard import comparison_report
from extraction.errors import InputError
from extraction.taggers.base import Training
from extraction.taggers.crf import CrfTagger
from extraction.training import comparing
from extraction.training.variants import plan_variants

HOSTILE = "\"'></script><img src=x onerror=document.title='run'>{{ 7 }}"


def post(number, label="fruit", **fields):
    fruit = ("apple", "pear", f"plum{'abcdefghijkl'[number]}")[number % 3]
    text = f"[b]{fruit}[/b] at ICQ 1234567{number:02} {fields.pop('tail', '')}"
    digits = text.index("1234567")
    spans = [{"start": 3, "end": 3 + len(fruit), "label": label}, {"start": digits, "end": digits + 9, "label": "icq"}]
    usual = {"id": number, "seller": f"s{number // 2}", "lang": ("en", "ru")[number % 2]}
    return usual | {"text": text, "spans": spans} | fields


POSTS = [post(number) for number in range(12)]


@pytest.fixture
def report(tmp_path):
    return tmp_path / "report.html"


@pytest.fixture
def compare(tmp_path, report, capsys):
    def run(*arguments, posts=POSTS, taggers="baseline rules"):
        data = tmp_path / "posts.jsonl"
        data.write_text("\n".join(map(json.dumps, posts)))
        usual = ["--data", data, "--out", report, "--folds", 3, "--tagger", *taggers.split()]
        call_command("compare", *map(str, [*usual, *arguments]))
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in arguments else printed

    return run


@pytest.fixture
def trainings(monkeypatch):
    """The tagger and the examples of every training."""
    seen, train = [], comparing.train

    def watched(examples, tagger, training):
        seen.append((tagger, [(example.group, example.document.text) for example in examples]))
        return train(examples, tagger, training)

    monkeypatch.setattr(comparing, "train", watched)
    return seen


def test_taggers_share_folds_that_keep_each_seller_on_one_side(compare, trainings):
    compare("--no-curve")
    folds = [examples for tagger, examples in trainings if tagger == "baseline"]
    assert len(folds) == 3 and folds == [examples for tagger, examples in trainings if tagger == "rules"]
    everything = set().union(*folds)
    held = [everything.difference(seen) for seen in folds]
    assert sum(map(len, held)) == len(set().union(*held)) == 12
    assert all(dict(seen).keys().isdisjoint(dict(rest)) for seen, rest in zip(folds, held, strict=True))


def test_a_random_split_flatters_a_tagger_that_knows_the_seller(compare):
    posts = [post(2 + 3 * (number % 4), id=number) for number in range(24)]
    by_seller, at_random = (compare("--json", "--split", split, posts=posts) for split in ("seller", "random"))
    assert by_seller["overall"]["taggers"]["baseline"]["labels"]["fruit"]["exact_r"] == 0
    assert at_random["overall"]["taggers"]["baseline"]["labels"]["fruit"]["exact_r"] == 1


def test_the_ensemble_takes_each_label_from_its_best_member_without_training(compare, trainings):
    overall = compare("--json", taggers="baseline rules ensemble")["overall"]
    baseline, rules, ensemble = overall["taggers"].values()
    assert overall["best"] == "ensemble" and "ensemble" not in dict(trainings)
    assert ensemble["labels"]["fruit"]["muc_r"] == baseline["labels"]["fruit"]["muc_r"] == pytest.approx(2 / 3)
    assert ensemble["labels"]["icq"]["muc_r"] == rules["labels"]["icq"]["muc_r"] == 1
    assert rules["against_best"]["verdict"] == "worse" and rules["against_best"]["interval"][1] < 0


def test_the_ensemble_chooses_without_the_fold_that_it_reads(compare, monkeypatch):
    sizes, choose = [], comparing.choose_turns
    monkeypatch.setattr(comparing, "choose_turns", lambda found, gold: sizes.append(len(gold)) or choose(found, gold))
    compare("--no-curve", taggers="baseline rules ensemble")
    assert sizes == [8, 8, 8]


def test_the_summary_holds_the_set_up_languages_and_curves(compare, tmp_path):
    summary = compare("--json")
    setup = summary["setup"]
    assert setup["files"][0]["sha256"] == hashlib.sha256((tmp_path / "posts.jsonl").read_bytes()).hexdigest()
    assert (setup["posts"], setup["sellers"], setup["names_sellers"]) == (12, 6, True)
    assert {language: part["posts"] for language, part in summary["languages"].items()} == {"en": 6, "ru": 6}
    assert [point["posts"] for point in summary["curves"]["baseline"]] == [2, 4, 8]
    assert summary["overall"] == compare("--json", "--no-curve")["overall"]


def test_the_report_says_when_no_sellers_are_named(compare, report):
    printed = compare(posts=[one | {"seller": "none"} for one in POSTS])
    assert "names no sellers" in report.read_text()
    assert printed.splitlines()[1].endswith("best")


def test_options_make_variants_only_of_the_taggers_that_take_them(monkeypatch):
    monkeypatch.setattr(CrfTagger, "options", ("sequence", "preprocess", "vectors"))
    variants = plan_variants(["rules", "crf"], Training(vectors=Path("v")), ["post"], [[], ["lowercase", "stem"]])
    assert {name: (one.sequence, one.preprocess, one.vectors) for name, _, one in variants} == {
        "rules": (None, None, None),
        "crf (no preprocessing)": ("post", (), None),
        "crf (no preprocessing, vectors)": ("post", (), Path("v")),
        "crf (lowercase+stem)": ("post", ("lowercase", "stem"), None),
        "crf (lowercase+stem, vectors)": ("post", ("lowercase", "stem"), Path("v")),
    }


@pytest.mark.parametrize(
    ("arguments", "taggers", "message"),
    [
        ("", "rules ensemble", "at least two more"),
        ("--folds 1", "rules", "at least two folds"),
        ("--folds 7", "rules", "at least 7 sellers"),
        ("--sequence post", "rules", "takes --sequence"),
        ("--preprocess none stem", "crf", "stands alone"),
        ("--vectors {folder}/missing", "hybrid-crf", "not a folder"),
        ("--vectors {folder}", "hybrid-crf", "vectors"),
        ("--out {folder}/missing/report.html", "rules", "cannot be written"),
        ("--out {folder}", "rules", "cannot be written"),
        ("--out {folder}/posts.jsonl", "rules", "overwrite the data"),
    ],
)
def test_bad_arguments_are_refused_before_training(compare, trainings, tmp_path, report, arguments, taggers, message):
    with pytest.raises(InputError, match=message):
        compare(*arguments.format(folder=tmp_path).split(), taggers=taggers)
    assert not trainings and not report.exists()


def test_a_fold_without_spans_to_learn_is_named(compare, trainings):
    with pytest.raises(InputError, match=r"training part of fold \d has no spans"):
        compare(posts=[POSTS[0], *(one | {"spans": []} for one in POSTS[1:])])
    assert not trainings


def test_the_errors_are_capped(compare, report, monkeypatch):
    monkeypatch.setattr(comparison_report, "MOST_MISTAKES", 6)
    compare()
    page = report.read_text()
    assert page.count("<tr data-tagger=") == 6 and "At most 3 errors" in page


def test_the_report_works_offline_and_keeps_hostile_text_as_text(compare, report):
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or pytest.skip("Chromium is not available")
    posts = [post(number, HOSTILE, tail=HOSTILE, id=HOSTILE) for number in range(12)]
    compare(posts=[posts[0] | {"lang": HOSTILE}, *posts[1:]])
    assert "<img src=x" not in report.read_text()
    with sync_playwright() as playwright:
        page, faults = playwright.chromium.launch(executable_path=chromium).new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url == report.as_uri() or faults.append(request.url))
        page.goto(report.as_uri())
        page.locator("#curve .point").first.wait_for()
        assert page.locator("#speed .scatterlayer .point").count() == 2
        for name, value in {"tagger": "baseline", "label": HOSTILE, "kind": "missed"}.items():
            page.locator(f"#errors [name={name}]").select_option(value)
        marked = page.locator("#errors tr:visible .gold").all_inner_texts()
        assert marked == ["plumc", "plumf", "plumi", "pluml"]
        assert HOSTILE[:20] in page.locator("#errors td.excerpt:visible").first.inner_text()
        assert page.locator("#confusions table:visible").count() == 1
        assert page.locator("img").count() == 0 and page.title() != "run" and faults == []
