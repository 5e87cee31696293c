import ipaddress
from collections import Counter

import pytest

from extraction.identifiers import host_of
from extraction.paths import OWNERS, ROLES
from extraction.spans import LABELS
from extraction.training.augment import Augmenter
from extraction.training.corpus import parse_inline, read_corpus


@pytest.fixture(scope="module")
def corpus():
    return read_corpus()


def test_every_post_parses_and_has_its_fields(corpus):
    assert len({post.id for post in corpus}) == len(corpus)
    assert all({"lang", "seller", "kind"} <= post.fields.keys() for post in corpus)


def test_each_language_has_about_half_the_spans_and_every_label(corpus):
    counts = Counter((post.fields["lang"], span.label) for post in corpus for span in post.spans)
    assert set(counts) == {(language, label) for language in ("en", "ru") for label in LABELS}
    assert 0.4 < sum(count for (language, _), count in counts.items() if language == "ru") / counts.total() < 0.6


def test_mail_hosts_and_ip_addresses_are_reserved_ones():
    posts = (
        read_corpus(pattern="??_*.txt")
        + read_corpus(ROLES)
        + read_corpus(OWNERS, labels=["own", "warning", "escrow", "referral"])
    )
    for post in posts:
        for found in post.example().document.identifiers:
            if found.kind in ("email", "jabber"):
                assert "example" in host_of(found.kind, found.value), post.id
            elif found.kind == "ip":
                assert not ipaddress.ip_address(found.value).is_global, post.id


@pytest.mark.parametrize(
    "marked", ["⟦VPS|servis⟧", "⟦VPS |service⟧", "⟦VPS|service+⟧", "⟦VPS|service", "⟦a\nb|service⟧"]
)
def test_bad_markup_is_refused(marked):
    with pytest.raises(ValueError, match="span"):
        parse_inline(marked)


def test_a_variant_keeps_its_labels_on_whole_words(corpus):
    examples = [post.example() for post in corpus[::40]]
    augmenter = Augmenter(examples, seed=1)
    variants = [augmenter.vary(example) for example in examples]
    assert (
        sum(variant.document.text != example.document.text for variant, example in zip(variants, examples, strict=True))
        > len(examples) / 2
    )
    for variant, example in zip(variants, examples, strict=True):
        assert [span.label for span in variant.spans] == [span.label for span in example.spans]
        words = [variant.document.text[span.start : span.end] for span in variant.spans]
        assert all(one and one == one.strip() for one in words)
