import pytest

from dashboard.bulletproof import indicator
from dashboard.complaints import attitude
from dashboard.lexicon.terms import CaseTerms
from dashboard.models import Term
from extraction.training.corpus import parse_inline
from tests.samples import read_marked


def level_of(marked, case, **details):
    text, spans = parse_inline(marked)[0], read_marked(marked)
    profile = {}
    for span in spans:
        if "disowned" not in span.details:
            claim = {"value": span.value, "details": span.details | details, "originals": [text[span.start : span.end]]}
            profile.setdefault(span.label, []).append(claim)
    return indicator(profile, CaseTerms(case)).level


LEVELS = {
    "bulletproof": [
        "We sell ⟦bulletproof VPS|service⟧",
        "⟦Абузоустойчивые серверы|service⟧. Запрещено: ⟦спам|content⟧",
        "Need ⟦bulletproof hosting|service⟧? No problem!",
        "Our network is ⟦bulletproof|service_detail⟧ against any complaint",
        "Not only ⟦bulletproof hosting|service⟧",
        "⟦Abuse reports go to the bin|service_detail⟧",
        "⟦Держим спамхаус|service_detail⟧",
        "Allowed: ⟦phishing|content⟧, ⟦botnets|content⟧",
    ],
    "lenient": [
        "⟦DMCA ignored|service_detail⟧",
        "Разрешено: ⟦брут|content⟧",
        "Allowed: ⟦warez|content⟧, ⟦scanning|content⟧",
        "⟦We don't suspend on the first complaint|service_detail⟧",
    ],
    "ordinary": [
        "We are ⟦not bulletproof|service_detail⟧",
        "⟦Абузоустойчивости нет|service_detail⟧",
        "⟦We do not ignore abuse reports|service_detail⟧",
        "Allowed: ⟦adult|content⟧. Forbidden: ⟦spam|content⟧, ⟦phishing|content⟧",
    ],
    "unstated": [
        "⟦Offshore VPS|service⟧, ⟦no logs|service_detail⟧, ⟦no KYC|service_detail⟧, ⟦Monero|payment_method⟧",
        "This is NOT a ⟦bulletproof hosting|service⟧",
        "We do not offer ⟦bulletproof servers|service⟧",
        "Unlike ⟦bulletproof hosts|service⟧, we follow the law",
        "If you need ⟦bulletproof hosting|service⟧, look elsewhere",
        "За ⟦абузоустойчивым хостингом|service⟧ не к нам",
        "⟦DMCA ignored|service_detail⟧: no",
        "Our ⟦bulletproof DDoS protection|service⟧ keeps you online",
        "Our network is ⟦bulletproof|service_detail⟧, 99.99% uptime.",
        "Rock-solid, ⟦bulletproof|service_detail⟧ infrastructure.",
        "⟦Bulletproof hosting|service⟧ seekers will be banned.",
        "⟦IPs not listed in Spamhaus|service_detail⟧",
    ],
}


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_follows_from_the_sellers_words(case, level):
    assert {marked: level_of(marked, case) for marked in LEVELS[level]} == dict.fromkeys(LEVELS[level], level)


def test_what_a_seller_no_longer_says_does_not_count(case):
    assert level_of("⟦bulletproof VPS|service⟧", case, edited_out=True) == "unstated"


def test_a_renamed_use_keeps_its_weight(case, owner):
    Term.objects.create(case=case, label="content", spelling="=phishing", term="credential theft", made_by=owner)
    uses = [{"value": value, "details": {"stance": "allowed"}} for value in ("credential theft", "botnets")]
    assert indicator({"content": uses}, CaseTerms(case)).level == "bulletproof"


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("Жалобы уходят в корзину", "ignored"),
        ("nobody reads abuse mail", "ignored"),
        ("copyright letters go unanswered", "tolerated"),
        ("automated complaints are discarded", "tolerated"),
        ("Абузы не игнорируем", "heeded"),
        ("zero tolerance for abuse", "heeded"),
        ("unanswered abuse reports lead to suspension", "heeded"),
        ("put on hold after a report", None),
        ("ignore list in the panel", None),
    ],
)
def test_an_attitude_to_complaints_is_read_from_free_wording(phrase, expected):
    assert attitude(phrase) == expected
