from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.values.money import read_amounts, read_period
from tests.samples import read_marked


def prices(marked):
    return [(span.value, span.details) for span in read_marked(marked) if span.label == "price"]


@pytest.mark.parametrize(
    ("words", "currency", "value"),
    [
        ("4.99", "$", "4.99"),
        ("4,99", "€", "4.99"),
        ("1 500", "руб", "1500"),
        ("1,500", "$", "1500"),
        ("1.500", "руб", "1500"),
        ("1,200.50", "$", "1200.50"),
        ("1.200,50", "€", "1200.50"),
        ("1 200,50", "руб", "1200.50"),
        ("1'200", "CHF", "1200"),
        ("1.200.000", "руб", "1200000"),
        ("0.005", "BTC", "0.005"),
        ("0,005", "$", "0.005"),
        ("1.250", "XMR", "1.250"),
        (".99", "$", "0.99"),
        ("5k", "руб", "5000"),
        ("1,5к", "руб", "1500"),
        ("2 тыс.", "руб", "2000"),
        ("два", "евро", "2"),
        ("twenty five", "dollars", "25"),
        ("99", "cents", "0.99"),
        ("5", "т.р.", "5000"),
        ("2", "mBTC", "0.002"),
        ("12,000", "sats", "0.00012"),
        ("4⁹⁹", "€", "4.99"),
        ("12 .99", "$", "12.99"),
        ("5O", "$", "50"),
        ("восемьсот", "руб", "800"),
        ("полторы тысячи", "руб", ""),
        ("1.2.3", "$", ""),
    ],
)
def test_an_amount_in_any_usual_spelling(words, currency, value):
    assert prices(f"⟦{words}|price⟧ ⟦{currency}|currency⟧")[0][0] == value


@pytest.mark.parametrize(
    ("words", "low", "high"), [("120-200", "120", "200"), ("1–2k", "1000", "2000"), ("500-1k", "500", "1000")]
)
def test_a_range_has_both_ends(words, low, high):
    assert prices(f"⟦{words}|price⟧") == [(low, {"up_to": high})]


@given(
    st.integers(0, 10**9),
    st.integers(0, 99),
    st.sampled_from([(",", "."), (".", ","), (" ", ","), ("", "."), ("", ",")]),
)
def test_a_formatted_amount_reads_back(whole, cents, marks):
    written = f"{whole:,}".replace(",", marks[0]) + f"{marks[1]}{cents:02}"
    assert read_amounts(written) == (Decimal(f"{whole}.{cents:02}"),)


@given(st.text("0123456789.,' -kк²٣", max_size=40))
def test_any_digits_give_amounts_or_nothing(written):
    assert all(amount >= 0 for amount in read_amounts(written))


@pytest.mark.parametrize(
    ("words", "period"),
    [
        ("mo", "P1M"),
        ("месяц", "P1M"),
        ("3 месяца", "P3M"),
        ("six months", "P6M"),
        ("30 дней", "P30D"),
        ("сутки", "P1D"),
        ("annually", "P1Y"),
        ("полгода", "P6M"),
        ("quarterly", "P3M"),
        ("2nd month", "P1M"),
        ("24 часа", "PT24H"),
        ("lifetime", "lifetime"),
        ("один раз", "one-time"),
        ("трое суток", "P3D"),
        ("1,5 месяца", "P45D"),
        ("half a month", "P15D"),
        ("half an hour", ""),
        ("bi-monthly", "P2M"),
    ],
)
def test_a_period_is_a_duration(words, period):
    assert read_period(words) == period


@pytest.mark.parametrize(
    ("marked", "offers"),
    [
        (
            "⟦$|currency⟧⟦5|price⟧/⟦mo|payment_period⟧ ⟦€|currency⟧⟦50|price⟧/⟦yr|payment_period⟧",
            "5 USD P1M, 50 EUR P1Y",
        ),
        ("⟦5|price⟧⟦$|currency⟧ ⟦400|price⟧⟦р|currency⟧ в ⟦месяц|payment_period⟧", "5 USD P1M, 400 RUB P1M"),
        (
            "⟦день|payment_period⟧ - ⟦2|price⟧⟦$|currency⟧, ⟦месяц|payment_period⟧ - ⟦30|price⟧⟦$|currency⟧",
            "2 USD P1D, 30 USD P1M",
        ),
        (
            "всего ⟦9|price⟧ ⟦EUR|currency⟧; ⟦3 месяца|payment_period⟧ = ⟦20|price⟧ ⟦EUR|currency⟧; "
            "⟦1 год|payment_period⟧ = ⟦55|price⟧ ⟦EUR|currency⟧",
            "9 EUR -, 20 EUR P3M, 55 EUR P1Y",
        ),
        ("от ⟦5|price⟧ до ⟦10|price⟧ ⟦евро|currency⟧", "5 EUR -, 10 EUR -"),
        ("⟦$|currency⟧⟦7|price⟧ ⟦CAD|currency⟧", "7 CAD -"),
        ("⟦$|currency⟧⟦3|price⟧\n⟦Monthly|payment_period⟧\nOrder", "3 USD P1M"),
        (
            "Plan | ⟦Month|payment_period⟧ | ⟦Year|payment_period⟧\nS | ⟦4|price⟧⟦$|currency⟧ | ⟦40|price⟧⟦$|currency⟧",
            "4 USD P1M, 40 USD P1Y",
        ),
        ("⟦$|currency⟧⟦9|price⟧/⟦mo|payment_period⟧ plus a ⟦$|currency⟧⟦20|price⟧ fee", "9 USD P1M, 20 USD -"),
        ("Setup ⟦25|price⟧, then ⟦60|price⟧/⟦mo|payment_period⟧", "25 - -, 60 - P1M"),
        ("⟦VPS|service⟧ ⟦9|price⟧, ⟦дедик|service⟧ ⟦70|price⟧ в ⟦месяц|payment_period⟧", "9 - P1M, 70 - P1M"),
        ("⟦VPS|service⟧ ⟦9|price⟧, ⟦домен|service⟧ ⟦70|price⟧ в ⟦год|payment_period⟧", "9 - -, 70 - P1Y"),
        ("⟦Month|payment_period⟧:\n⟦5|price⟧\n⟦Year|payment_period⟧:\n⟦50|price⟧", "5 - P1M, 50 - P1Y"),
        (
            "Аудит ⟦900|price⟧\nТарифы\nS ⟦300|price⟧\nДоп. IP ⟦90|price⟧\n"
            "Цены в ⟦рублях|currency⟧ за ⟦месяц|payment_period⟧",
            "900 - -, 300 RUB P1M, 90 RUB -",
        ),
    ],
)
def test_a_price_is_joined_with_its_own_currency_and_period(marked, offers):
    found = [
        f"{value} {details.get('currency', '-')} {details.get('period', '-')}" for value, details in prices(marked)
    ]
    assert ", ".join(found) == offers


def test_from_is_read_past_a_currency_code():
    assert prices("from ⟦CHF|currency⟧ ⟦6|price⟧") == [("6", {"currency": "CHF", "from": True})]


def test_an_offer_names_its_service_and_plan():
    [(_, in_line), (_, under_heading)] = prices(
        "⟦VDS|service⟧\nMini: ⟦1 GB|tech_spec⟧, от ⟦5|price⟧⟦$|currency⟧\n"
        "**Maxi**\n⟦8 GB|tech_spec⟧\nPrice: ⟦20|price⟧⟦$|currency⟧"
    )
    assert in_line == {"currency": "USD", "from": True, "service": "VPS", "plan": "Mini"}
    assert under_heading == {"currency": "USD", "service": "VPS", "plan": "Maxi"}


@pytest.mark.parametrize(
    "marked", ["Доп. IP - ⟦2|price⟧⟦$|currency⟧", "Extra IPv4 ⟦$|currency⟧⟦1|price⟧", "⟦$|currency⟧⟦2|price⟧/TB"]
)
def test_an_add_on_is_marked(marked):
    assert prices(marked)[0][1]["add_on"]


@pytest.mark.parametrize(
    ("marked", "services"),
    [
        (
            "⟦Dedicated servers|service⟧ and ⟦VPS|service⟧\n⟦2 vCPU|tech_spec⟧ ⟦45|price⟧\n"
            "⟦2x Xeon E5-2670|tech_spec⟧ ⟦320|price⟧",
            ["VPS", "dedicated server"],
        ),
        ("⟦VPS|service⟧ and ⟦servers|service⟧\n⟦1 vCPU|tech_spec⟧ of a ⟦Xeon|tech_spec⟧\n⟦5|price⟧", ["VPS"]),
        ("⟦15 GB|tech_spec⟧\n1 ⟦domain|service⟧\n⟦2|price⟧", [None]),
        ("⟦VPS|service⟧\n⟦Xeon E5|tech_spec⟧ ⟦5|price⟧", ["VPS"]),
        ("⟦Hosting|service⟧\n⟦5 GB disk|tech_spec⟧\nFree ⟦domain|service⟧\n⟦2|price⟧", ["hosting"]),
        ("⟦VPS|service⟧ ⟦2 GB|tech_spec⟧ with ⟦SSL|service⟧: ⟦5|price⟧", ["VPS"]),
        ("⟦VPS|service⟧\n⟦2 GB|tech_spec⟧\n⟦Domains|service⟧: ⟦9|price⟧\n.net ⟦12|price⟧", ["domain registration"] * 2),
    ],
)
def test_a_plans_hardware_says_which_service_it_is(marked, services):
    assert [details.get("service") for _, details in prices(marked)] == services
