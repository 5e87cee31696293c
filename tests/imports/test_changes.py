import pytest

from dashboard.changes.timeline import describe, entries_of
from dashboard.claims import earlier_identifiers, is_current
from dashboard.models import Identifier, Span
from dashboard.profiles import profile_accounts
from tests.samples import ADVERT


def advert(*replacements, **columns):
    text = ADVERT["text"]
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    return ADVERT | {"text": text} | columns


def later(text, month=2, **columns):
    return ADVERT | {"post_id": f"10{month}", "date": f"2020-{month:02}-01T12:00:00", "text": text} | columns


def changes(case):
    entries = entries_of(case.providers.get())
    return [describe(change) for entry in entries.values() for change in entry.get("changes", [])]


def earlier(case):
    provider = case.providers.get()
    claims = {claim["value"] for claims in provider.profile.values() for claim in claims if not is_current(claim)}
    dropped = Identifier.objects.filter(pk__in=earlier_identifiers(provider.summary))
    return claims | {identifier.value for identifier in dropped}


MOVED = advert(("35$", "90$"), ("700-100-200", "700-100-999"), (" и Нидерландах", " и Латвии"))
MOVES = [
    "Changed contact: ICQ 700100200 → ICQ 700100999",
    "Changed price: 35 USD / month → 90 USD / month",
    "Dropped location: Netherlands",
    "New location: Latvia",
]


def test_an_edit_tells_what_it_replaced_dropped_and_added(case, ingest):
    ingest(ADVERT, later("ICQ 700100200, пишите"))
    ingest(MOVED)
    provider = case.providers.get()
    assert sorted(changes(case)) == MOVES
    assert earlier(case) == {"35", "Netherlands", "700100200"}
    assert [contact["value"] for contact in provider.summary["contacts"]] == ["700100999", "sales@kedr.example"]
    # The edit kept the date of the post, which is not when it was made.
    assert [ending["date"] for ending in earlier_identifiers(provider.summary).values()] == [None]


@pytest.mark.parametrize("thread", [1, 2])
def test_a_repost_is_a_later_version_and_dates_what_it_drops(case, ingest, thread):
    ingest(ADVERT, later(MOVED["text"], 3, thread_id=thread))
    assert sorted(changes(case)) == MOVES
    [old] = [claim for claim in case.providers.get().profile["price"] if not is_current(claim)]
    assert (old["value"], old["ended"]["date"][:10]) == ("35", "2020-03-01")


def test_a_value_that_only_grew_longer_is_another_value(case, ingest):
    ingest(advert(("Jabber:", "Telegram: @kedr_desk\nJabber:")))
    ingest(advert(("Jabber:", "Telegram: @kedr_desk_new\nJabber:"), ("35$", "35.50$")))
    assert earlier(case) == {"kedr_desk", "35"}


def test_a_short_reply_drops_nothing(case, ingest):
    ingest(ADVERT, later("Добавили VPS в Латвии, 40$ в месяц"), later("Да, есть в наличии, пишите", 3))
    assert sorted(changes(case)) == ["New location: Latvia", "New price: 40 USD / month"]
    assert earlier(case) == set()


def test_a_reply_that_tells_a_buyer_what_to_add_is_no_news(case, ingest):
    ingest(advert(), later("Панель есть, домены добавляете сами."))
    assert not changes(case)


def test_another_offer_from_the_same_template_replaces_nothing(case, ingest):
    text = advert(("Молдове и Нидерландах", "Латвии"), ("35$", "50$"))["text"]
    ingest(ADVERT, later(text, thread_id=2, thread_title="Абузоустойчивые VPS в Латвии"))
    assert earlier(case) == set()


def test_a_second_announcement_does_not_undo_the_first(case, ingest):
    rest = "\nVPS от 35$ в месяц, установка за час, круглосуточная поддержка.\nICQ: 700-100-200\nОплата: Bitcoin"
    ingest(ADVERT, later(f"Добавили серверы в Латвии!{rest}"), later(f"Добавили серверы в Польше!{rest}", 3))
    assert earlier(case) == set()


def test_a_value_that_another_advert_states_stays_current(case, ingest):
    other = later(
        "Сдаём выделенные серверы в Латвии от 200$ в месяц. ICQ 700100200", thread_id=2, thread_title="Серверы"
    )
    ingest(ADVERT, other)
    ingest(advert(("ICQ: 700-100-200\n", "")))
    assert "Dropped contact: ICQ 700100200 (still stated elsewhere)" in changes(case)
    assert "700100200" not in earlier(case)


def test_a_rule_turns_round(case, ingest):
    ingest(ADVERT)
    ingest(advert(("сканирование, брут", "брут"), ("спам, фишинг", "спам, фишинг, сканирование")))
    assert changes(case) == ["Changed rule: scanning allowed → scanning forbidden"]


def test_a_reply_may_overrule_the_advert(case, ingest):
    ingest(ADVERT, later("С сегодняшнего дня сканирование запрещено на всех VPS."), later(ADVERT["text"], 3))
    assert changes(case) == ["Changed rule: scanning allowed → scanning forbidden"]
    assert "scanning" not in [claim["value"] for claim in case.providers.get().summary["abuse"]]


@pytest.mark.parametrize(
    ("text", "gone"),
    [
        ("Старый ICQ 700100200 угнали, новый ICQ 700100999", {"700100200"}),
        ("ICQ 700100200 is no longer in use. Write to sales@kedr.example", {"700100200"}),
        ("We no longer use ICQ 700100200, only sales@kedr.example", {"700100200"}),
        ("Monero больше не принимаем", {"Monero"}),
        ("Old ICQ: 700100200\nNew ICQ: 700100999", {"700100200"}),
        ("Площадку в Нидерландах закрываем, клиентов переносим в Молдову.", {"Netherlands"}),
        ("Monero is gone, Bitcoin stays.", {"Monero"}),
        ("Площадку в Нидерландах временно закрываем", set()),
        ("В Нидерландах закрыли порт 25", set()),
        ("We removed the bandwidth cap in Netherlands.", set()),
        ("Закрыли уязвимость на серверах в Молдове.", set()),
        ("В Молдове убрали ограничение трафика.", set()),
        ("Prices in Moldova are reduced for good.", set()),
        ("Убрали минималку для Bitcoin.", set()),
        ("Jabber sales@kedr.example is no longer down", set()),
        ("Jabber sales@kedr.example больше не лагает", set()),
        ("Jabber sales@kedr.example was blocked for an hour, works now", set()),
        ("Наш адрес прежний: sales@kedr.example", set()),
        ("Новых контактов нет, пишите в старый ICQ 700100200", set()),
        ("If ICQ 700100200 is blocked, write to sales@kedr.example", set()),
        ("Старый клиент? Пишите в ICQ 700100200", set()),
        ("Discounts for old customers: sales@kedr.example", set()),
        ("Осторожно, фейки! Наш ICQ 700100200", set()),
        ("[quote=x]ICQ 700100200 угнали?[/quote]Нет", set()),
    ],
)
def test_a_seller_may_withdraw_a_value(case, ingest, text, gone):
    ingest(ADVERT, later(text))
    assert earlier(case) == gone


@pytest.mark.parametrize(
    ("text", "gone"),
    [
        ("Галька теперь 40$ в месяц, Валун без изменений.", {"35"}),
        ("Акция: Галька теперь 20$ в месяц", set()),
        ("Теперь есть и VPS за 40$ в месяц", set()),
    ],
)
def test_a_reply_may_give_a_plan_a_new_price(case, ingest, text, gone):
    plans = "Галька: 2 vCPU, 4 GB RAM - 35$ в месяц\nВалун: 8 vCPU, 32 GB RAM - 170$ в месяц"
    ingest(advert(("2 vCPU, 4 GB RAM, 50 GB SSD - 35$ в месяц", plans)), later(text))
    assert earlier(case) == gone


def test_a_country_that_is_withdrawn_takes_its_cities_along(case, ingest):
    ingest(advert(("Нидерландах", "Амстердаме")), later("Нидерланды закрываем."))
    assert (earlier(case), changes(case)) == ({"Amsterdam"}, ["Withdrawn location: Netherlands"])


def test_a_dropped_value_can_come_back(case, ingest):
    ingest(ADVERT, later(advert((" и Нидерландах", ""))["text"]), later(ADVERT["text"], 3))
    assert changes(case) == ["Dropped location: Netherlands", "Restored location: Netherlands"]
    assert earlier(case) == set()


@pytest.mark.parametrize("superseded", [True, False])
def test_unchanged_words_that_the_extractor_reads_differently_are_no_change(case, ingest, superseded):
    ingest(ADVERT)
    ingest(advert(("Предлагаем", "Продаём")))
    misread = Span.objects.filter(post__superseded=superseded)
    misread.filter(value="Netherlands").delete()
    misread.filter(value="spam").update(details={"stance": "allowed"})
    misread.filter(label="price").update(details={"currency": "USD"})
    case.accounts.update(needs_profile=True)
    profile_accounts(case, [case.accounts.get().pk])
    assert changes(case) == []
    assert not {"Netherlands"} & earlier(case)
    # The reading of the version that stands is the one that counts.
    rules = [claim for claim in case.providers.get().profile["content"] if claim["value"] == "spam"]
    assert sum(map(is_current, rules)) == 1


def test_an_advert_that_was_blanked_has_dropped_everything(case, ingest):
    ingest(ADVERT)
    ingest(ADVERT | {"text": "Закрыто."})
    assert {"35", "700100200", "Netherlands", "Monero"} <= earlier(case)


def test_bumps_are_told_from_replies(case, ingest):
    texts = ["ап", "Up!", ADVERT["text"], "Актуально, работаем", "Пинг до Москвы хороший", "up, VPS за 20$ в месяц"]
    ingest(ADVERT, *(later(text, month) for month, text in enumerate(texts, 2)))
    bumps = [post for post, entry in entries_of(case.providers.get()).items() if "bump" in entry]
    assert [post.raw for post in case.posts.filter(pk__in=bumps).order_by("pk")] == texts[:4]
