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
        ("Hassle free hosting. We are also offering Adult Web Hosting & ⟦Warez|content⟧ Hosting And more", "+"),
        ("We offer VPS, but no ⟦warez|content⟧ hosting", "-"),
        ("дедики, " * 20 + "не дорого, ⟦брут|content⟧, ⟦взлом|content⟧, " + "купить дедик, " * 20, "??"),
        ("ТЕГИ :\nкупить дедик онлайн, не дорого, раздача дедиков,\n⟦брут|content⟧, ⟦хак|content⟧, америка", "??"),
        ("Forbidden: " + "⟦spam|content⟧, " * 40, "-" * 40),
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
        ("Это не паблик ⟦соксы|service⟧ за ⟦5|price⟧ ⟦долларов|currency⟧", ["5"]),
        ("This is not a joke, ⟦VPS|service⟧ for ⟦$|currency⟧⟦5|price⟧", []),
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
        ("Кто спрашивал контакт — вот: kedr@im.example, скажите, что от Мерина.", ["referral"]),
        ("Его телеграм @kedr_d3sk внесён в чёрный список.", ["warning"]),
        ("Он кинул меня на 200$. Его жаба kedr@im.example", ["warning"]),
        ("Our old Telegram @kedr_desk no longer works", [None]),
        ("Тг @kedr_desk, не работаем по выходным", [None]),
        ("Бывший саппорт уволен, новый тг @kedr_desk", [None]),
        ("We no longer work with PayPal, Telegram: @kedr_desk", [None]),
        ("Больше не работаем с Qiwi, пишите в тг @kedr_desk", [None]),
        ("Тг @kedr_desk, не работаем без предоплаты", [None]),
        ("Тг @kedr_desk (не сотрудничаем с кардерами)", [None]),
        ("I'm a former admin, Telegram: @kedr_desk", [None]),
        ("We are an official re-seller for: north.example", ["referral"]),
        ("Become our partner, Telegram: @kedr_desk", [None]),
        ("Our partner: tg @north_desk, sales: kedr@im.example", ["referral", None]),
        ("Need SSL certs? Telegram: @kedr_desk", [None]),
        ("We sell SSL certificates.\nNeed SSL certs? Telegram: @kedr_desk\nICQ 700100200", [None, None]),
        ("Cheap VPS.\nNeed a dedicated server? Telegram: @kedr_desk\nICQ 700100200", [None, None]),
        ("Cheap VPS.\nNeed help? Telegram: @kedr_desk\nICQ 700100200", [None, None]),
    ],
)
def test_a_contact_is_the_authors_unless_the_words_say_otherwise(text, owners):
    assert [span.details.get("disowned") for span in read_identifiers(text)] == owners


def test_a_handle_that_a_reply_addresses_is_not_the_authors():
    handle = Span(0, 10, "other_contact", details={"kind": "telegram"})
    mark_owners("@enot_buys sent you the details", [handle])
    assert handle.details["disowned"] == "referral"
