import json
from pathlib import Path

import pytest

from benchmarks.links import CASES, judge
from dashboard.correcting.corrections import Change, correct
from dashboard.importing.undoing import undo_import
from dashboard.linking.decisions import mark_common
from dashboard.linking.listing import links_as_records
from dashboard.models import Holding, Span
from dashboard.views.demo import DEMO_EXPORTS
from tests.exported import export_case
from tests.linking_samples import LONG_ADVERT, advert, standings

DEMO_LINKS = json.loads((Path(__file__).parents[1] / "data" / "demo_truth.json").read_bytes())["links"]
PAIR = ("elk", "kedr")
OWN = "\nTelegram: @second_desk"


def claimants(case, value):
    return [one.name for one in case.accounts.filter(holdings__identifier__value=value, holdings__claims=True)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ICQ: 700-100-200", "ася 7 0 0 1 0 0 2 0 0"),
        ("Jabber: one@im.example", "E-mail: ONE+ads (at) im (dot) example"),
        ("Telegram: @north_desk", "[url=https://t.me/North_Desk]Chat[/url]"),
        ("Site: north.example", "Order at hxxps://my.north[.]example/cart?plan=1"),
        ("Our site: https://north.example.com", "Contact: billing@north.example.com"),
        ("Jabber: one@kedr.example", "Jabber: two@jabber.kedr.example"),
        ("ICQ 700100200", "Escrow accepted, ICQ 700100200"),
        ("ICQ 700100200", "I was kedr here before, same ICQ 700100200"),
        ("Telegram: @north_desk", "Партнёрам скидки, пишите в тг @north_desk"),
        ("sales@north.example", "support@north.example"),
        ("https://north.example/vps", "www.north.example"),
        ("Telegram: @north_desk", "ICQ: 700100200\nТг @north_desk, отвечаем в течение часа, без выходных"),
        ("Telegram: @north_desk", "ICQ: 700100200\nOur Telegram is @north_desk"),
        ("Site: north.example", "More servers available here: <https://my.north.example/"),
        ("ICQ 700100200", "[sig]ICQ 700100200[/sig]"),
    ],
)
def test_a_contact_or_domain_links_strongly_however_it_is_spelled(case, ingest, one, other):
    ingest(advert("kedr", one), advert("elk", other))
    assert standings(case) == {PAIR: "strong"}
    assert case.providers.count() == 2


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ICQ 700100200", "[quote=kedr]ICQ 700100200[/quote]"),
        ("ICQ 700100200", "I vouch for ICQ 700100200"),
        ("ICQ 700100200", "Beware of the scammer ICQ 700100200"),
        ("Telegram: @north_desk", "За доменами обращайтесь к нашему партнёру: @north_desk"),
        ("Jabber: one@im.example", "For domains see kedr, one@im.example"),
        ("Escrow accepted through hold@board.example", "Гарант приветствуется: hold@board.example"),
        ("Jabber: one@im.example", "Jabber: one+sales@im.example"),
        ("Jabber: one@besedka.example", "Jabber: two@besedka.example"),
        ("Jabber: support@xmpp.example.org", "Jabber: sales@xmpp.example.org"),
        ("https://t.me/first_desk https://imgur.com/a/1", "https://t.me/other_room https://imgur.com/a/2"),
        ("Panel screenshots: https://albom.example/v/1", "Our racks: https://albom.example/v/2"),
        ("Site: https://one.example.com", "Site: https://two.example.com"),
        ("Telegram: @north_desk", "Не путайте нас с @north_desk"),
        ("Site: north.example", "Cheaper than north.example"),
        ("Telegram: @north_desk", "MM accepted: @north_desk"),
        ("Telegram: @north_desk", "Trusted third party: Telegram @north_desk"),
        ("Telegram: @north_desk", "Проверка пройдена, проверял Telegram: @north_desk"),
        ("Telegram: @north_desk", "Мой знакомый продаёт домены, контакт: @north_desk"),
        ("Telegram: @north_desk", "Дизайн темы: @north_desk"),
        ("Site: north.example", "Our provider's site: north.example"),
        ("Site: north.example", "DDoS protection: north.example"),
        ("Site: north.example", "Являемся официальным реселлером north.example"),
        ("Our site: https://xmpp-hut.example", "Jabber: two@xmpp-hut.example (free accounts at xmpp-hut.example)"),
        ("Наш сайт: https://xmpp-hut.example", "Жаба: two@xmpp-hut.example, xmpp-hut.example"),
        ("Control panel: https://steerer.example", "Панель: https://steerer.example"),
        ("Заказ: https://bazar.example/seller/1", "Site: https://bazar.example/seller/2"),
        ("Our wallet: 1Khr6gxkTZcUDnUvirusrfzdYBkoGAuxaf", "Our wallet: 1Khr6gxkTZcUDnUvirusrfzdYBkoGAuxaf"),
    ],
)
def test_what_is_not_their_own_links_nobody(case, ingest, one, other):
    ingest(advert("kedr", one), advert("elk", other + OWN))
    assert (case.providers.count(), standings(case)) == (2, {})


@pytest.mark.parametrize(
    "words",
    [
        "If we are sold out, try @north_desk",
        "Rumour has it that north.example is full",
        "The guy behind Telegram @north_desk copied this thread",
        "Отзыв от тг @north_desk: всё работает",
        "Кто ищет кодера, стучите в тг @north_desk, он сделает",
        "Filtering is done for us by north.example",
        "Need crypting? Telegram @north_desk does it well.",
        "За обменом крипты — в тг @north_desk, скажете что от нас",
        "Telegram @north_desk is a former employee and cannot take orders",
        "Раньше продавали через north.example, разошлись",
        "Buy domains at north.example and point them to us",
    ],
)
def test_a_value_that_is_only_spoken_of_is_never_strong(case, ingest, words):
    ingest(advert("kedr", "Telegram: @north_desk\nSite: north.example"), advert("elk", words + OWN))
    assert "strong" not in standings(case).values()


@pytest.mark.parametrize(
    "words",
    [
        "Need SSL certs? Telegram: @north_desk",
        "Looking for proxies? Write to Telegram @north_desk",
        "For domains: Telegram @north_desk",
        "Нужны домены? Тг: @north_desk",
        "За прокси — в тг @north_desk",
        "Наш бывший саппорт @north_desk уволен",
        "Бывший менеджер: тг @north_desk",
        "Саппорт @north_desk у нас больше не работает",
        "С тг @north_desk больше не сотрудничаем",
        "Больше не работаем с тг @north_desk",
        "Our ex-admin, Telegram: @north_desk",
        "Support @north_desk was fired",
        "Telegram @north_desk no longer works for us",
        "We no longer work with Telegram @north_desk",
        "Our partner for domains: Telegram @north_desk",
        "Мой знакомый продаёт домены, контакт: тг @north_desk",
        "Дизайн темы: тг @north_desk",
    ],
)
def test_a_contact_of_one_who_has_left_or_of_another_trade_is_not_the_authors(case, ingest, words):
    ingest(advert("kedr", "Telegram: @north_desk"), advert("elk", words + OWN))
    assert (standings(case), claimants(case, "north_desk"), claimants(case, "second_desk")) == ({}, ["kedr"], ["elk"])


@pytest.mark.parametrize(
    "words",
    [
        "Фейк, забанен. Настоящий контакт сервиса — @north_desk.",
        "Единственный телеграм магазина: @north_desk",
        "Closed. The official Telegram is @north_desk",
    ],
)
def test_a_moderator_who_names_the_real_contact_does_not_claim_it(case, ingest, words):
    question = advert("asker", "", "Is this one real?", thread_title="Question")
    ingest(
        advert("kedr", "Telegram: @north_desk"), question, question | {"post_id": "r", "author": "elk", "text": words}
    )
    assert (standings(case), claimants(case, "north_desk")) == ({}, ["kedr"])


@pytest.mark.parametrize(
    "words",
    [
        "My site is hosted on north.example, no complaints",
        "Наш сайт хостится у north.example, доволен",
        "Мой сайт на north.example уже год",
        "Наш магазин переехал к north.example",
        "my tg got blocked by @north_desk after I paid",
        "my order id is 5, telegram @north_desk ignores me",
    ],
)
def test_a_customer_who_speaks_in_the_first_person_is_not_linked(case, ingest, words):
    question = advert("asker", "", "Any opinions?", thread_title="Question")
    reply = question | {"post_id": "r", "author": "elk", "text": words}
    ingest(advert("kedr", "Telegram: @north_desk\nOur site: north.example"), question, reply)
    assert standings(case) == {}


def test_a_seller_who_names_the_real_contact_in_their_own_thread_claims_it(case, ingest):
    offer = advert("kedr", "")
    ingest(offer, offer | {"post_id": "r", "text": "Единственный телеграм: @north_desk"})
    assert claimants(case, "north_desk") == ["kedr"]


@pytest.mark.parametrize(
    "words",
    [
        "We offer VPS from $9/month. For phishing message @north_desk, we don't do that.",
        "Сдаём VPS от 9$ в месяц. Если нужны домены, пишите в тг @north_desk",
    ],
)
def test_a_seller_who_sends_a_buyer_elsewhere_is_not_linked(case, ingest, words):
    offer = advert("elk", OWN)
    ingest(advert("kedr", "Telegram: @north_desk"), offer, offer | {"post_id": "r", "text": words})
    assert standings(case) == {}


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("Unlike north.example we answer tickets.", "north.example"),
        ("У нас дешевле, чем у north.example", "north.example"),
        ("Escrow is fine, use escrow@board.example", "escrow@board.example"),
        ("MM accepted: @board_middleman", "board_middleman"),
    ],
)
def test_a_rival_or_an_escrow_in_an_advert_is_not_the_sellers_own(case, ingest, words, value):
    ingest(advert("elk", words + OWN))
    assert (case.identifiers.filter(value=value).count(), claimants(case, value)) == (1, [])


@pytest.mark.parametrize(
    "words", ["Появился клон @north_desk, это не мы!", "@north_desk is an impersonator, reported."]
)
def test_a_bare_handle_in_a_warning_is_held_as_one(case, ingest, words):
    ingest(advert("elk", "", words))
    assert list(Holding.objects.values_list("identifier__value", "ground")) == [("north_desk", "warning")]


def test_five_sellers_who_name_one_escrow_are_not_linked(case, ingest):
    ingest(*(advert(name, "Работаю через гаранта: escrow@example.org") for name in ("ash", "elk", "fir", "oak", "yew")))
    assert (case.providers.count(), standings(case)) == (5, {})
    assert case.identifiers.get().holdings.count() == 5


def test_a_contact_stops_linking_once_implausibly_many_claim_it(case, ingest):
    ingest(advert("kedr", "ICQ 700100200"), advert("elk", "ICQ 700100200"))
    ingest(*(advert(f"s{number}", "ICQ 700100200") for number in range(3)))
    assert set(standings(case).values()) == {"weak"}
    ingest(*(advert(f"t{number}", "ICQ 700100200") for number in range(4)))
    assert standings(case) == {}


@pytest.mark.parametrize(
    ("ending", "value"), [("ICQ 700100200", "icq:700100200"), ("Site: north.example", "domain:north.example")]
)
def test_a_common_value_links_nobody_until_it_is_unmarked(case, owner, ingest, ending, value):
    ingest(advert("kedr", ending), advert("elk", ending))
    mark_common(case, owner, value, True)
    ingest(advert("elk", ending + " again"))
    assert (standings(case), case.identifiers.count()) == ({}, 1)
    mark_common(case, owner, value, False)
    assert standings(case) == {PAIR: "strong"}


def test_a_copied_advert_is_weak_but_not_a_quote_nor_boilerplate(case, ingest):
    copy = LONG_ADVERT.replace("120", "95").replace("harbour", "airport")
    ingest(advert("kedr", "ICQ 700100200", LONG_ADVERT), advert("fir", f"[quote]{LONG_ADVERT}[/quote]"))
    ingest(advert("elk", OWN, copy), source="other")
    assert standings(case) == {PAIR: "weak"}
    ingest(*(advert(name, "", LONG_ADVERT) for name in ("ash", "oak", "yew")))
    assert standings(case) == {}


def test_rules_that_every_seller_pastes_hide_no_copy_and_make_none(case, ingest):
    rules = (
        "Terms: by placing an order you agree to these terms. All sales are final and refunds are given only if the "
        "service was never delivered. You are responsible for your own backups. Unpaid services are wiped three days "
        "after the due date. Any dispute is settled by the forum staff, whose decision is final."
    )
    ingest(*(advert(name, rules) for name in ("ash", "fir", "oak", "yew", "elm", "box")))
    ingest(advert("kedr", rules, LONG_ADVERT), advert("elk", rules, LONG_ADVERT))
    assert standings(case) == {PAIR: "weak"}


@pytest.mark.parametrize(
    ("name", "standing"),
    [("Metelitsa", "weak"), ("Метелица", "weak"), ("Metelitsa_Host2", "weak"), ("Mеtelitsа", "impersonation")],
)
def test_a_similar_name_on_another_forum_is_never_strong(case, ingest, name, standing):
    ingest(advert("Metelitsa", ""), advert("admin", ""))
    ingest(advert(name, ""), advert("admin", ""), source="other")
    assert list(standings(case).values()) == [standing]


@pytest.mark.parametrize(("name", "expected"), [("Zubr_Hosting", ["weak"]), ("ЗубрХост", ["weak"]), ("ZubrVPN", [])])
def test_a_short_name_is_similar_only_with_the_same_trade(case, ingest, name, expected):
    ingest(advert("ZubrHost", ""))
    ingest(advert(name, ""), source="other")
    assert list(standings(case).values()) == expected


def test_an_impostor_who_shows_the_victims_site_is_flagged_and_tied_to_nobody_else(case, ingest):
    site = "Site: north.example\nTelegram: "
    ingest(
        advert("kedr", site + "@north_desk"), advert("elk", site + "@second_room"), advert("fir", site + "@n0rth_desk")
    )
    assert standings(case) == {PAIR: "strong", ("fir", "kedr"): "impersonation"}


def test_a_returning_seller_is_found_by_the_contact_in_a_reply(case, ingest):
    wanted = advert(
        "asker", "", "Looking for an offshore VPS, budget $20 a month. Any offers?", thread_title="Need VPS"
    )
    reply = wanted | {"post_id": "r", "author": "elk"}
    text = "We offer offshore VPS in Romania, 2 GB RAM, $15/month, DMCA ignored. Bitcoin accepted. ICQ 700100200"
    ingest(advert("kedr", "ICQ 700100200"), wanted, reply | {"text": text})
    assert standings(case) == {PAIR: "strong"}


def test_a_customer_with_the_sellers_contact_in_a_signature_is_not_linked(case, ingest):
    offer = advert("kedr", "ICQ 700100200")
    ingest(offer, offer | {"post_id": "r", "author": "elk", "text": "норм[sig]ICQ 700100200[/sig]"})
    assert standings(case) == {}


def test_someone_who_asks_after_a_seller_is_not_linked(case, ingest):
    asking = advert("elk", "", "No answer since Tuesday, one@im.example offline. Gone?", thread_title="kedr gone?")
    ingest(advert("kedr", "Jabber: one@im.example"), asking)
    assert standings(case) == {}


def test_links_follow_a_correction(case, owner, ingest):
    ingest(advert("kedr", "ICQ 700100200"), advert("elk", "ICQ 700100200"))
    span = Span.objects.get(label="icq", post__account__name="elk")
    correct(case, owner, [Change(span.post, "body", span.start, span.end)], "Deleted")
    assert standings(case) == {}


def test_links_follow_an_undone_import(case, owner, ingest, finish):
    ingest(advert("kedr", "ICQ 700100200"), advert("elk", OWN))
    upload = ingest(advert("elk", "ICQ 700100200", thread_id=9), advert("fir", "ICQ 700100200"))
    assert len(standings(case)) == 3
    finish(undo_import(upload, owner))
    assert standings(case) == {}


def test_the_export_gives_a_link_with_its_evidence(case, ingest):
    ingest(advert("kedr", "ICQ 700100200"))
    ingest(advert("elk", "ICQ 700-100-200"), source="other")
    [link] = export_case(case)["links"]
    assert (
        link.items()
        >= {
            "accounts": [{"source": "forum", "name": "kedr"}, {"source": "other", "name": "elk"}],
            "strength": "strong",
            "status": "suggested",
            "evidence": ["Both claim ICQ 700100200"],
        }.items()
    )


def test_the_demo_has_its_links_and_no_others(case, accept, finish):
    for path in DEMO_EXPORTS:
        finish(accept(path, path.stem))
    assert standings(case) == {tuple(pair): standing for standing, pairs in DEMO_LINKS.items() for pair in pairs}
    grounds = Holding.objects.values_list("account__name", "identifier__value", "ground")
    assert {("Sivy_Merin44", "yozh@granithost.example", "referral"), ("Vahtyor", "granit_y0zh7x", "warning")} <= {
        *grounds
    }


@pytest.mark.parametrize("folder", CASES, ids=lambda folder: folder.name)
def test_two_dozen_sellers_give_every_true_pair_and_no_wrong_link(case, accept, finish, folder):
    for path in sorted(folder.glob("*.csv")):
        finish(accept(path, path.stem))
    score = judge(links_as_records(case), json.loads((folder / "truth.json").read_bytes()))
    assert (score.people_split, score.wrong_strong, score.wrong_weak, score.impostors_missed) == ([], [], [], [])
