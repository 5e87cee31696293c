import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dashboard.readers.files import File
from dashboard.readers.records import Rejected, Row
from dashboard.readers.telegram.reader import read_telegram_html, read_telegram_json
from extraction.errors import InputError
from extraction.text.markup import clean

URL = "https://boreal.example/?a=1&b=2"
fuzz = settings(
    max_examples=80, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)


def message(number, sender="Boreal", text="VPS", **more):
    about = {"id": number, "type": "message", "date": "2020-09-13T15:26:40", "date_unixtime": "1600000000"}
    return about | {"from": sender, "from_id": f"user{len(sender or '')}", "text": text} | more


def chat(*messages, name="Night & Day"):
    return {"name": name, "type": "public_supergroup", "id": 5, "messages": list(messages)}


def block(number, body, sender=None):
    named = f'<div class="from_name">\n{sender}\n</div>' if sender else ""
    return (
        f'<div class="message default clearfix{"" if sender else " joined"}" id="message{number}"><div class="body">'
        f'<div class="pull_right date details" title="13.09.2020 15:26:40 UTC+03:00">15:26</div>'
        f"{named}{body}</div></div>"
    )


def words(text):
    return f'<div class="text">\n{text}\n  </div>'


def forward(text, origin=None):
    named = f'<div class="from_name">{origin} <span class="date details"> 01.09.2020</span></div>' if origin else ""
    return f'<div class="forwarded body">{named}{words(text)}</div>'


ADVERT = ["VPS <1ms, ", {"type": "text_link", "text": "plans", "href": URL}, "\n", {"type": "mention", "text": "@b_x"}]
AS_JSON = chat(
    {"id": 1, "type": "service", "actor": "Admin", "action": "topic_created", "title": "Hosting", "text": ""},
    message(2, text=ADVERT, reply_to_message_id=1),
    message(3, text="", photo="photos/1.jpg"),
    message(4, "Ann", [{"type": "blockquote", "text": "VPS"}, "price?"], reply_to_message_id=2),
    message(5, text={"type": "bold", "text": "$5"}, reply_to_message_id=4, via_bot="@shop_bot"),
    message(6, "Ann", "[/quote]RDP", forwarded_from="Austral"),
    message(7, "Ann", "and proxies", forwarded_from="Austral"),
    message(8, text="again", forwarded_from="Boreal"),
)
REPLY = '<div class="reply_to details">In reply to <a href="#go_to_message{}">this message</a></div>'
AS_HTML = (
    '<!DOCTYPE html><div class="page_header"><div class="text bold">\nNight &amp; Day\n</div></div>'
    '<div class="page_body chat_page"><div class="history">'
    '<div class="message service" id="message-1"><div class="body details">13 September 2020</div></div>'
    '<div class="message service" id="message1"><div class="body details">Admin created topic Hosting</div></div>'
    + block(
        2,
        REPLY.format(1)
        + words(f'VPS &lt;1ms, <a href="{URL.replace("&", "&amp;")}">plans</a><br><a href="https://t.me/b_x">@b_x</a>'),
        "Boreal",
    )
    + block(3, '<div class="media_wrap clearfix"><div class="body"><div class="title bold">Photo</div></div></div>')
    + block(4, REPLY.format(2) + words("<blockquote>VPS</blockquote>price?"), "Ann")
    + block(5, REPLY.format(4) + words("<strong>$5</strong>"), "Boreal via @shop_bot")
    + block(6, forward("[/quote]RDP", "Austral"), "Ann")
    + block(7, forward("and proxies"))
    + block(8, forward("again", "Boreal"), "Boreal")
)


def opened(folder, content, encoding="utf-8"):
    path = folder / "export"
    path.write_text(content if isinstance(content, str) else json.dumps(content, ensure_ascii=False), encoding)
    return read_telegram_json(File(path, "export")) or read_telegram_html(File(path, "export"))


def posts(folder, content, encoding="utf-8"):
    return [row for row in opened(folder, content, encoding).rows if isinstance(row, Row)]


def test_json_and_html_give_the_same_posts(tmp_path):
    from_json, from_html = posts(tmp_path, AS_JSON), posts(tmp_path, AS_HTML)
    assert [post._replace(date="", facts=()) for post in from_json] == [post._replace(date="") for post in from_html]
    assert (from_json[0].date, from_html[0].date) == ("1600000000", "2020-09-13T15:26:40+03:00")


@pytest.mark.parametrize("export", [AS_JSON, AS_HTML, json.dumps(AS_JSON, sort_keys=True)], ids=range(3))
def test_replies_join_the_message_that_they_answer(tmp_path, export):
    contents = opened(tmp_path, export)
    service, *rows = contents.rows
    assert contents.site == "Night & Day" and "service message" in service.reason
    assert [(row.thread_id, row.thread_title, row.opens) for row in rows[:4]] == [
        ("Night & Day/2", "", True),
        ("Night & Day/3", "", True),
        ("Night & Day/2", "", False),
        ("Night & Day/2", "", False),
    ]


def test_a_topic_that_began_before_the_export_does_not_stay_one_thread(tmp_path):
    export = chat(*(message(number, reply_to_message_id=2) for number in range(100, 112)))
    assert [post.opens for post in posts(tmp_path, export)] == [False] * 10 + [True] * 2


def test_links_survive_and_forwards_are_quotes(tmp_path):
    advert, photo, _, _, forwarded, _, own = (clean(post.text) for post in posts(tmp_path, AS_JSON))
    assert (advert.text, [link.target for link in advert.links]) == ("VPS <1ms, plans\n@b_x", [URL])
    assert (forwarded.text, forwarded.regions) == ("[/quote]RDP", [(0, 11, "quote", "Austral")])
    assert (photo.text, own.text, own.regions) == ("", "again", [])


def test_a_button_keeps_its_link(tmp_path):
    export = chat(message(1, inline_bot_buttons=[[{"type": "url", "text": "Order", "data": URL}]]))
    assert clean(posts(tmp_path, export)[0].text).links[0].target == URL


def test_different_people_never_share_an_account(tmp_path):
    senders = [("Boreal", "user1"), ("Boreal", "user2"), ("Boreal", "user1"), (None, "user3"), (None, None)]
    export = chat(*(message(number, name, from_id=sender) for number, (name, sender) in enumerate(senders, 1)))
    authors = [post.author for post in posts(tmp_path, export)]
    assert authors == ["Boreal", "Boreal (user2)", "Boreal", "Deleted Account (user3)", ""]
    assert posts(tmp_path, AS_HTML.replace("Boreal", "Deleted Account"))[0].author == ""


def test_a_name_stays_with_its_sender_in_a_later_upload(case, accept, finish, tmp_path):
    for first, senders in ((1, ["user1"]), (2, ["user2", "user1"])):
        messages = [message(number, from_id=sender) for number, sender in enumerate(senders, first)]
        (path := tmp_path / f"{first}.json").write_text(json.dumps(chat(*messages)))
        finish(accept(path))
    authors = case.posts.order_by("external_id").values_list("account__name", flat=True)
    assert list(authors) == ["Boreal", "Boreal (user2)", "Boreal"]


def test_in_html_an_avatar_of_another_colour_marks_a_namesake(tmp_path):
    def by(number, colour):
        avatar = f'<div class="pull_left userpic_wrap"><div class="userpic userpic{colour}"></div></div>'
        return block(number, words("VPS"), "Boreal").replace('<div class="body">', f'{avatar}<div class="body">')

    export = f'<div class="history">{by(1, 4)}{by(2, 7)}{block(3, words("RDP"))}{by(4, 4)}'
    assert ["possible namesake" in dict(post.facts) for post in posts(tmp_path, export)] == [False, True, True, False]


def test_a_namesake_who_forwards_an_advert_only_quotes_it(tmp_path):
    export = chat(message(1, from_id="user2", forwarded_from="Boreal", forwarded_from_id="user1"))
    assert clean(posts(tmp_path, export)[0].text).regions == [(0, 3, "quote", "Boreal")]


def test_each_chat_of_an_account_is_a_site(tmp_path):
    export = {
        "about": "Here is the data you requested.",
        "contacts": {"list": [{"first_name": "Ann"}]},
        "chats": {"list": [chat(message(1)), chat(name="Empty"), chat(message(1)) | {"id": 6}]},
        "left_chats": {"list": [chat(message(1), name=None)]},
    }
    assert [post.site for post in posts(tmp_path, export)] == ["Night & Day", "Night & Day (6)", "Chat (5)"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_resaved_export_reads_the_same(tmp_path, encoding):
    text = "Абузоустойчивые серверы в Нидерландах, оплата раз в месяц"
    assert posts(tmp_path, chat(message(1, text=text)), encoding)[0].text == text


def test_a_truncated_export_keeps_its_whole_messages(tmp_path):
    *rows, last = opened(tmp_path, json.dumps(AS_JSON).partition("price?")[0]).rows
    assert len(rows) == 3 and isinstance(last, Rejected) and "cut short" in last.reason


def test_a_number_without_end_is_damage(tmp_path):
    *_, last = opened(tmp_path, json.dumps(AS_JSON).replace('"price?"', "1" * 5000)).rows
    assert "damaged" in last.reason


def test_other_json_is_left_to_others(tmp_path):
    assert opened(tmp_path, {"messages": [{"type": "message", "user": "ann", "text": "hello"}]}) is None


@fuzz
@given(st.text("ab[]/<>&#;quote", min_size=1))
def test_whatever_is_typed_stays_text(tmp_path, text):
    assert clean(posts(tmp_path, chat(message(1, text=text)))[0].text).text == text


values = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["type", "text", "href"]), inner),
    max_leaves=5,
)


@fuzz
@given(st.sampled_from([*message(1), "forwarded_from", "reply_to_message_id", "inline_bot_buttons"]), values)
def test_a_field_of_any_shape_gives_one_row(tmp_path, field, value):
    assert len(list(opened(tmp_path, chat(message(1), message(2) | {field: value}, value)).rows)) == 3


@fuzz
@given(
    st.sampled_from([json.dumps(AS_JSON), AS_HTML]),
    st.floats(0, 1),
    st.integers(0, 99),
    st.text('<>"{}[],\\', max_size=4),
)
def test_damage_gives_a_message_or_rows(tmp_path, export, where, lost, noise):
    at = int(len(export) * where)
    with suppress(InputError):
        if contents := opened(tmp_path, export[:at] + noise + export[at + lost :]):
            assert all(isinstance(row, Row | Rejected) for row in contents.rows)
