import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.extractor import load_extractor, with_author_name
from extraction.paths import SHIPPED_MODEL
from extraction.spans import LABELS
from extraction.training.corpus import read_inline
from extraction.training.scoring import score
from tests.samples import ADVERT

UNDERGROUND = Path(__file__).parents[2] / "benchmarks" / "data" / "underground.txt"


def read(raw):
    return load_extractor().read_raw([raw])[0]


def words(raw, label):
    return [raw[span.start : span.end] for span in read(raw) if span.label == label]


def test_it_reads_an_advert():
    found = {(span.label, span.value, span.details.get("stance")) for span in read(ADVERT["text"])}
    assert found >= {
        ("service", "bulletproof VPS", None),
        ("location", "Moldova", None),
        ("tech_spec", "4 GB RAM", None),
        ("price", "35", None),
        ("currency", "USD", None),
        ("payment_period", "P1M", None),
        ("content", "scanning", "allowed"),
        ("content", "phishing", "forbidden"),
        ("payment_method", "Monero", None),
        ("icq", "700100200", None),
        ("jabber_mail", "sales@kedr.example", None),
    }


def test_it_meets_its_targets_on_underground_posts_that_it_never_saw():
    posts = list(read_inline(UNDERGROUND))
    scores = score([post.spans for post in posts], load_extractor().read_raw([post.text for post in posts]))
    assert set(scores.labels) == set(LABELS)
    assert scores.micro.muc_f2 >= 0.92
    assert scores.stance_accuracy >= 0.93


@pytest.mark.parametrize(
    ("raw", "places"),
    [
        ("🚀🚀 Серверы: Латвия", ["Латвия"]),
        ("👨🏿‍🔧 servers in Estonia today", ["Estonia"]),
        ("Планы\r\n\r\nЛокация: Прага\r\nЦена: 20$", ["Прага"]),
        ("<p>Серверы&nbsp;в <b>Праге</b> &amp; Варшаве</p>", ["Праге", "Варшаве"]),
    ],
)
def test_offsets_index_the_text_as_given(raw, places):
    assert words(raw, "location") == places


def test_a_count_is_not_the_amount():
    [price] = [span for span in read("4 IP от $15") if span.label == "price"]
    assert (price.value, price.details["currency"], price.details["from"]) == ("15", "USD", True)


def test_a_contact_behind_a_link_is_found_where_it_is_written():
    raw = "Пишите [url='https://t.me/Kedr_Desk']сюда[/url]"
    [contact] = [span for span in read(raw) if span.label == "other_contact"]
    assert (raw[contact.start : contact.end], contact.value) == ("https://t.me/Kedr_Desk", "kedr_desk")


def test_a_post_reads_the_same_alone_and_among_others():
    assert load_extractor().read_raw(["VPS in Riga", ADVERT["text"], ""])[1] == read(ADVERT["text"])


def test_a_very_long_post_is_read_to_its_end():
    assert words("Servers in Germany for $10 a month.\n" * 1500, "location") == ["Germany"] * 1500


def test_an_authors_name_is_a_nickname_in_their_post():
    spans = with_author_name("ask quiet_elk, not quiet_elks", [], "quiet_elk")
    assert [(span.start, span.end, span.label) for span in spans] == [(4, 13, "nickname")]


PIECES = [
    "VPS",
    " ",
    "\n",
    "\r\n",
    "$",
    "5",
    ",",
    "месяц",
    "[b]",
    "[/b]",
    "спам",
    "не ",
    "a@b.example",
    "ICQ: ",
    "123456",
    "🔥",
]
PIECES += ["[url=t.me/some_name]", "[/url]", "&amp;", "<br>", "|", "\t", "İ", "\u200b", "Riga"]


@given(st.one_of(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.text(max_size=60)))
def test_spans_are_ordered_apart_and_within_a_line(raw):
    spans = read(raw)
    borders = [0, *(border for span in spans for border in (span.start, span.end)), len(raw)]
    assert borders == sorted(borders)
    assert all(span.start < span.end and "\n" not in raw[span.start : span.end] for span in spans)
    assert all(0 < span.confidence <= 1 and span.tagger for span in spans)


def test_the_weights_stay_small():
    assert sum(path.stat().st_size for path in SHIPPED_MODEL.iterdir()) < 45_000_000


def test_the_runtime_starts_no_telemetry(tmp_path):
    """With it on, ONNX Runtime leaves a device id in the home and a session file among the temporary ones."""
    read = "from extraction.extractor import load_extractor; load_extractor().read(['VPS'])"
    subprocess.run([sys.executable, "-c", read], check=True, env={"HOME": str(tmp_path), "TMPDIR": str(tmp_path)})
    assert list(tmp_path.iterdir()) == []
