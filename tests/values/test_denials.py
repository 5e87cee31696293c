import pytest

from tests.samples import read_marked


def disowned(marked):
    return [span.value for span in read_marked(marked) if "disowned" in span.details]


@pytest.mark.parametrize(
    ("marked", "values"),
    [
        ("No ⟦PayPal|payment_method⟧, ⟦BTC|payment_method⟧ only", ["PayPal"]),
        ("⟦BTC|payment_method⟧ ⟦XMR|payment_method⟧ no ⟦PP|payment_method⟧", ["PayPal"]),
        ("Только ⟦биток|payment_method⟧, ⟦киви|payment_method⟧ больше не беру", ["QIWI"]),
        ("❌ ⟦PayPal|payment_method⟧ ✅ ⟦Monero|payment_method⟧", ["PayPal"]),
        ("⟦PayPal|payment_method⟧ ❌", ["PayPal"]),
        ("We are unable to accept ⟦cards|payment_method⟧", ["bank card"]),
        ("⟦Skrill|payment_method⟧ payments are temporarily disabled", ["Skrill"]),
        ("⟦Серверы|service⟧ не в ⟦России|location⟧, а в ⟦Молдове|location⟧", ["Russia"]),
        ("We have no ⟦servers|service⟧ in the ⟦USA|location⟧", ["United States"]),
        ("⟦Servers|service⟧ outside the ⟦EU|location⟧, in ⟦Panama|location⟧", ["European Union"]),
        ("Мы не ⟦абузоустойчивый хостинг|service⟧", ["bulletproof hosting"]),
        ("Пинг 35 мс, стойки в ⟦Финляндии|location⟧", []),
    ],
)
def test_a_denial_takes_only_its_own_mentions(marked, values):
    assert disowned(marked) == values


@pytest.mark.parametrize(
    "marked",
    [
        "We except ⟦PayPal|payment_method⟧",
        "Без ⟦гаранта|payment_method⟧ не работаю",
        "No ⟦torrents|content⟧ in ⟦Germany|location⟧",
        "⟦Торренты|content⟧ можно везде кроме ⟦Германии|location⟧",
        "A bunker outside ⟦Oslo|location⟧",
        "⟦Monero|payment_method⟧ ✅ ⟦Bitcoin|payment_method⟧ ✅",
    ],
)
def test_a_negative_word_may_deny_nothing(marked):
    assert disowned(marked) == []
