import pytest

from extraction.extractor import read_identifiers
from extraction.spans import Span
from extraction.values.ownership import mark_owners
from tests.samples import read_marked


@pytest.mark.parametrize(
    ("marked", "stances"),
    [
        ("Разрешено: ⟦скан|content⟧, ⟦брут|content⟧. Запрещён ⟦спам|content⟧.", "++-"),
        ("Запрещено:\n- ⟦спам|content⟧\n- ⟦фишинг|content⟧\nМожно:\n- ⟦адалт|content⟧", "--+"),
        ("Not allowed:\n\n⟦Spam|content⟧\n⟦Botnets|content⟧", "--"),
        ("We host everything except ⟦phishing|content⟧ and ⟦fraud|content⟧.", "--"),
        ("⟦Warez|content⟧ is allowed, ⟦spam|content⟧ is not allowed.", "+-"),
        ("⟦Сканы|content⟧ - можно\n⟦Спам|content⟧ - нельзя", "+-"),
        ("⟦No logs|service_detail⟧, perfect for ⟦scanning|content⟧", "+"),
        ("а ⟦фарму|content⟧ у вас можно?", "?"),
        ("⟦Spam|content⟧, ⟦scans|content⟧ etc. are not allowed.", "--"),
        ("Можно ⟦сканы|content⟧ и т.д. ⟦Спам|content⟧ запрещен.", "+-"),
    ],
)
def test_a_use_is_allowed_forbidden_or_neither(marked, stances):
    signs = {"allowed": "+", "forbidden": "-", None: "?"}
    assert "".join(signs[span.details["stance"]] for span in read_marked(marked) if span.label == "content") == stances


@pytest.mark.parametrize(
    ("marked", "disowned"),
    [
        ("We don't take ⟦Monero|payment_method⟧.", ["Monero"]),
        ("⟦BTC|payment_method⟧ only, no ⟦PayPal|payment_method⟧ or ⟦Skrill|payment_method⟧", ["PayPal", "Skrill"]),
        ("⟦PayPal|payment_method⟧ is not accepted", ["PayPal"]),
        ("Принимаем ⟦BTC|payment_method⟧, ⟦Qiwi|payment_method⟧ больше не принимаем", ["QIWI"]),
        ("не работаем с ⟦Вебмани|payment_method⟧", ["WebMoney"]),
        ("⟦Серверы|service⟧ в ⟦Риге|location⟧, пинг до ⟦Москвы|location⟧ 20 мс", ["Moscow"]),
        ("Hosted in ⟦Sofia|location⟧, 30 ms to ⟦London|location⟧", ["London"]),
        ("⟦no KYC|service_detail⟧ ⟦Monero|payment_method⟧", []),
        ("Why not pay with ⟦Monero|payment_method⟧? No problem.", []),
        ("We accept ⟦BTC|payment_method⟧, no refunds", []),
    ],
)
def test_a_denied_mention_keeps_its_span_and_is_disowned(marked, disowned):
    assert [span.value for span in read_marked(marked) if "disowned" in span.details] == disowned


@pytest.mark.parametrize(
    ("text", "owners"),
    [
        ("Jabber: kedr@im.example", [None]),
        ("@kedr_desk my telegram, write any time", [None]),
        ("@kedr_desk - telegram", [None]),
        ("Сделки провожу через гаранта: hold@board.example", ["escrow"]),
        ("Гарант приветствуется. Жаба kedr@im.example", [None]),
        ("Гарант: hold@board.example\nJabber: kedr@im.example", ["escrow", None]),
        ("Telegram: @kedr_desk\nBeware of the fake accounts!", [None]),
        ("Allowed: spam. Forbidden: fraud.\nPayment: Bitcoin.\nICQ 700100200", [None]),
        ("Escrow welcome via hold@board.example", ["escrow"]),
        ("Fakes:\nkedr@irn.example\nkedr1@im.example\n\nJabber: kedr@im.example", ["warning", "warning", None]),
        ("Escrow accepted, my jabber is kedr@im.example", [None]),
        ("Telegram @kedr_desk is ours. Telegram @kedr_d3sk is a fake!", [None, "warning"]),
        ("Осторожно, мошенник: telegram @kedr_d3sk, ICQ 700100201", ["warning", "warning"]),
        ("Beware of fakes, my only telegram is @kedr_desk", [None]),
        ("Брал у него сервер, рекомендую, его жаба kedr@im.example", ["referral"]),
    ],
)
def test_a_contact_is_the_authors_unless_the_words_say_otherwise(text, owners):
    assert [span.details.get("disowned") for span in read_identifiers(text)] == owners


def test_a_handle_that_a_reply_addresses_is_not_the_authors():
    handle = Span(0, 10, "other_contact", details={"kind": "telegram"})
    mark_owners("@enot_buys sent you the details", [handle])
    assert handle.details["disowned"] == "referral"
