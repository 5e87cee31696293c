import json
from pathlib import Path

import pytest

from dashboard.models import Holding
from dashboard.views.demo import DEMO_EXPORTS
from tests.exported import export_case
from tests.samples import ADVERT

DEMO_TRUTH = json.loads((Path(__file__).parents[1] / "data" / "demo_truth.json").read_bytes())["providers"]


def reply(author, text):
    return ADVERT | {"author": author, "text": text}


def values(provider, label):
    return {claim["value"] for claim in provider["attributes"].get(label, [])}


def contacts(provider):
    return {identifier["value"].lower() for identifier in provider["identifiers"]}


def test_the_export_gives_each_value_with_its_posts(case, ingest):
    ingest(ADVERT | {"post_id": "p1"}, reply("buyer", "какой пинг?"))
    exported = export_case(case)
    [provider] = exported["providers"]
    assert (exported["posts"], exported["links"], provider["accounts"]) == (
        2,
        [],
        [{"source": "forum", "name": "kedr"}],
    )
    assert {"value": "spam", "stance": "forbidden", "posts": ["p1"]}.items() <= next(
        claim for claim in provider["attributes"]["content"] if claim["value"] == "spam"
    ).items()
    assert {(claim["value"], claim["country"]) for claim in provider["attributes"]["location"]} == {
        ("Moldova", "MD"),
        ("Netherlands", "NL"),
    }
    assert {"kind": "icq", "value": "700100200", "posts": ["p1"]}.items() <= provider["identifiers"][0].items()


def test_a_profile_holds_own_words_only(case, ingest):
    ingest(
        ADVERT,
        reply("buyer", "А в Германии есть? Могу платить через PayPal. Моя жаба buyer@im.example"),
        reply(
            "kedr", "[quote=buyer]А в Германии есть? Моя жаба buyer@im.example[/quote]Пока нет. WebMoney не принимаем."
        ),
        reply("kedr", "Работаем через гаранта: hold@board.example\nОсторожно, telegram @kedr_d3sk - фейк!"),
        {"thread_id": 2, "thread_title": "Отпуск", "author": "buyer", "text": "Куда поехать летом?"},
        {"thread_id": 2, "thread_title": "Отпуск", "author": "kedr", "text": "Был в Италии, отель стоил 900 евро"},
    )
    [provider] = export_case(case)["providers"]
    assert values(provider, "location") == {"Moldova", "Netherlands"}
    assert values(provider, "price") == {"35"}
    assert values(provider, "payment_method") - {"escrow"} == {"Bitcoin", "Monero"}
    assert contacts(provider) == {"700100200", "sales@kedr.example"}


@pytest.mark.parametrize(
    "text",
    [
        "[quote=kedr]ICQ: 700-100-200[/quote]стукнул",
        "Брал у него VPS, рекомендую, ICQ 700100200",
        "Отличные VPS, пишите в ICQ 700100200",
        "Is the official ICQ 700100200? Nobody answers.",
        "Работал через гаранта с ICQ 700100200",
        "норм[sig]VPS в Молдове: ICQ 700100200[/sig]",
    ],
)
def test_a_customer_only_repeats_the_sellers_contact(case, ingest, text):
    ingest(ADVERT, reply("buyer", text))
    assert dict(Holding.objects.filter(identifier__kind="icq").values_list("account__name", "claims")) == {
        "kedr": True,
        "buyer": False,
    }
    assert [provider.name for provider in case.providers.all()] == ["kedr"]


def test_a_link_to_a_public_host_is_nobodys(case, ingest):
    ingest(
        ADVERT
        | {
            "text": ADVERT["text"]
            + "\nСайт: [url=https://kedr.example/]тут[/url]\nhttps://imgur.com/x1 https://board.example/smile.gif"
        }
    )
    assert {value for value in contacts(export_case(case)["providers"][0]) if "/" in value} == {"https://kedr.example/"}


def test_a_seller_may_sell_in_a_reply_and_a_buyer_is_not_one(case, ingest):
    wanted = {"thread_title": "Need an offshore VPS"}
    ingest(
        wanted
        | {"author": "asker", "text": "Looking for an offshore VPS with 4 GB RAM, budget $20 a month. Any offers?"},
        wanted
        | {
            "author": "elk",
            "text": "We offer offshore VPS in Romania from $15/month, contact me on Telegram @elk_racks",
        },
    )
    assert dict(case.accounts.values_list("name", "role")) == {"asker": "buyer", "elk": "seller"}
    assert case.providers.get().accounts.get().reasons[0]["opens"] is False


def test_the_demo_lists_its_sellers_with_their_own_contacts(case, accept, finish):
    finish(accept(DEMO_EXPORTS[0]))
    listed = {provider["name"]: provider for provider in export_case(case)["providers"]}
    right = listed.keys() & DEMO_TRUTH.keys()
    assert len(right) >= 0.9 * len(DEMO_TRUTH)
    assert len(listed) - len(right) < 0.1 * len(listed)
    assert {name: contacts(listed[name]) & set(DEMO_TRUTH[name]["not_own"]) for name in right} == {
        name: set() for name in right
    }
    own = [contact in contacts(listed[name]) for name in right for contact in DEMO_TRUTH[name]["own"]]
    assert sum(own) >= 0.9 * len(own)


def test_a_value_that_was_edited_out_is_marked_and_leaves_the_table(case, ingest):
    ingest(ADVERT)
    ingest(ADVERT | {"text": ADVERT["text"].replace("35$", "90$")})
    provider = case.providers.get()
    assert {claim["value"]: "edited_out" in claim["details"] for claim in provider.profile["price"]} == {
        "35": True,
        "90": False,
    }
    assert provider.summary["prices"] == 1
    assert [len(claim["posts"]) for claim in provider.profile["location"]] == [1, 1]


def test_customers_who_speak_of_escrow_do_not_take_a_sellers_contact(case, ingest):
    ingest(ADVERT, *(reply(name, "Deal done through escrow with sales@kedr.example") for name in ("one", "two")))
    assert "sales@kedr.example" in contacts(export_case(case)["providers"][0])


def test_an_escrow_agents_contact_is_theirs_though_a_seller_gives_it_too(case, ingest):
    agent = {"thread_id": 9, "thread_title": "Гарант-сервис", "author": "judge", "text": "Гарант: hold@board.example"}
    ingest(agent, ADVERT | {"text": ADVERT["text"] + "\nhold@board.example"})
    assert [
        one.account.name for one in Holding.objects.filter(identifier__value="hold@board.example", claims=True)
    ] == ["judge"]
