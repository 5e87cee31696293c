import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dashboard.readers.records import Rejected
from dashboard.readers.structured import splitting
from extraction.errors import InputError
from tests.readers.table_files import HEADER, ROWS, opened, posts

FLAT = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
BARE = [{"id": int(row[0]), "author": row[3], "date": row[4], "text": row[5]} for row in ROWS]
THREAD = {"id": 7, "title": ROWS[0][2]}
quick = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60, deadline=None, derandomize=True
)

SHAPES = {
    "array": FLAT,
    "lines": "\n".join(map(json.dumps, FLAT)),
    "lines in utf-16": "\r\n".join(map(json.dumps, FLAT)).encode("utf-16"),
    "objects end to end": "".join(json.dumps(post, indent=2) for post in FLAT),
    "objects on one line": "".join(map(json.dumps, FLAT)) + "\n",
    "arrays end to end": "\n".join(json.dumps([post]) for post in FLAT),
    "spare commas and a remark": "// saved by hand\n"
    + json.dumps(FLAT, indent=1).replace('"\n }', '",\n }').replace("}\n]", "},\n]"),
    "an api's answer": {"status": "ok", "message": "3 posts found", "data": {"items": FLAT}},
    "a thread": {**THREAD, "posts": BARE},
    "a thread named after its posts": {"posts": BARE, **THREAD},
    "a thread's details apart": {"thread": THREAD, "messages": BARE},
    "a thread a line": json.dumps({**THREAD, "posts": BARE[:2]}) + "\n" + json.dumps({**THREAD, "posts": BARE[2:]}),
    "pages of a thread": {**THREAD, "pages": [{"page": 1, "posts": BARE[:2]}, {"page": 2, "posts": BARE[2:]}]},
    "sections": {
        "sections": [
            {"id": 1, "name": "Market", "description": "Buy and sell here", "topics": [{**THREAD, "posts": BARE}]}
        ]
    },
    "keyed by id": {"7": {"title": ROWS[0][2], "posts": {str(post["id"]): post | {"id": None} for post in BARE}}},
    "replies in replies": {**THREAD, "comments": [BARE[0] | {"replies": [BARE[1] | {"replies": [BARE[2]]}]}]},
    "threads and users beside the posts": {
        "users": [{"id": 1, "username": "Ярослав", "info": "I sell servers and more"}, {"id": 2, "username": "lis"}],
        "threads": [THREAD],
        "posts": [
            {"id": row[0], "thread_id": 7, "user_id": 1 + (row[3] == "lis"), "date": row[4], "text": row[5]}
            for row in ROWS
        ],
    },
    "author as an object, text as a list": [
        post | {"author": {"id": 5, "name": post["author"], "title": "Member"}, "text": post["text"].split("\n")}
        for post in FLAT
    ],
    "likes": [post | {"likes": [{"user": "sova", "date": "2020-01-01", "text": "Like"}]} for post in FLAT],
    "mongodb": "\n".join(
        json.dumps(post | {"_id": {"$oid": "5ca4"}, "date": {"$date": post["date"]}}) for post in FLAT
    ),
    "elasticsearch": {"hits": {"hits": [{"_id": "x1", "_source": post} for post in FLAT]}},
    "pandas by column": {name: {str(n): post[name] for n, post in enumerate(FLAT)} for name in HEADER},
    "pandas by index": dict(enumerate(FLAT)),
    "pandas split": {"columns": HEADER, "index": [0, 1, 2], "data": ROWS},
    "pandas table": {"schema": {"fields": [{"name": name, "type": "string"} for name in HEADER]}, "data": FLAT},
    "lists by column": {name: [post[name] for post in FLAT] for name in HEADER},
    "rows under a header": [HEADER, *ROWS],
    "rows alone": ROWS,
    "unknown keys": [dict(zip("abcdef", row, strict=True)) for row in ROWS],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_posts(tmp_path, shape):
    contents = opened(tmp_path, SHAPES[shape])
    assert (posts(contents), len(contents.rows), contents.questions) == (ROWS, 3, [])


@pytest.fixture
def small_parts(monkeypatch):
    for name, size in {"_CHUNK": 300, "_WHOLE": 600, "_MARGIN": 40}.items():
        monkeypatch.setattr(splitting, name, size)


@pytest.mark.parametrize("shape", ["array", "threads", "keyed", "columns", "split"])
def test_a_file_read_in_parts_gives_what_it_gives_whole(tmp_path, request, shape):
    many = [post | {"id": 1000 + n, "author": {"name": f"lis{n}"}} for n, post in enumerate(BARE * 15)]
    content = {
        "array": many,
        "threads": {"threads": [{"id": n, "title": "VPS", "body": "for rent", "posts": many} for n in (1, 2)]},
        "keyed": {str(n): {str(post["id"]): post for post in many} for n in (1, 2)},
        "columns": {name: {str(n): post[name] for n, post in enumerate(FLAT * 15)} for name in HEADER},
        "split": {"columns": HEADER, "data": ROWS * 15},
    }[shape]
    whole = opened(tmp_path, content).rows
    request.getfixturevalue("small_parts")
    assert len(whole) >= 45
    assert opened(tmp_path, content).rows == whole


def test_a_threads_own_text_opens_it(tmp_path):
    content = [
        {"id": 1, "title": "VPS", "author": "kedr", "body": "for rent", "comments": [{"id": 1, "text": "price?"}]}
    ]
    assert posts(opened(tmp_path, content), "post_id", "thread_id", "thread_title", "author", "opens") == [
        ["thread-1", "1", "VPS", "kedr", True],
        ["1/1", "1", "VPS", "", False],
    ]


def test_threads_keyed_by_title_or_not_named_stay_apart(tmp_path):
    assert posts(opened(tmp_path, {"VPS in Riga": BARE[:1], "RDP for rent": BARE[1:2]}), "thread_title") == [
        ["VPS in Riga"],
        ["RDP for rent"],
    ]
    first, second, third = posts(opened(tmp_path, [BARE[:2], BARE[2:]]), "thread_id")
    assert first == second != third


def test_posts_listed_under_a_user_are_theirs(tmp_path):
    content = {"users": [{"username": "lis", "posts": [{"text": "vps", "date": "2019-04-03"}]}]}
    assert posts(opened(tmp_path, content), "author", "thread_title") == [["lis", ""]]


def test_comments_that_are_only_strings_are_not_by_the_threads_author(tmp_path):
    content = [{"title": "VPS", "author": "kedr", "body": "for rent", "comments": ["price?", "up"]}]
    assert posts(opened(tmp_path, content), "author", "text") == [["kedr", "for rent"], ["", "price?"], ["", "up"]]
    content = [{"title": "VPS", "authors": ["kedr", "lis"], "posts": ["for rent", "price?"]}]
    assert posts(opened(tmp_path, content), "author", "text") == [["kedr", "for rent"], ["lis", "price?"]]


def test_a_list_of_quotes_keeps_its_authors(tmp_path):
    content = [{"user": "lis", "texts": ["mine"], "quotes": [{"user_name": "kedr", "text": "theirs"}]}]
    assert posts(opened(tmp_path, content), "text") == [['[quote="kedr"]theirs[/quote]\nmine']]


def test_a_post_without_the_key_of_its_text_keeps_its_author(tmp_path):
    content = [{"author": "lis", "text": "vps"}, {"author": "kedr", "photo": "rack.jpg"}]
    assert posts(opened(tmp_path, content), "author", "text") == [["lis", "vps"], ["kedr", ""]]


def test_a_discourse_topic(tmp_path):
    post = {
        "topic_id": 7,
        "topic_slug": "vps",
        "name": "Real Name",
        "avatar_template": "/user_avatar/forum.example/lis/1.png",
    }
    stream = [
        post | {"id": 10 + n, "post_number": n, "username": "lis", "cooked": "<p>up<svg><use></use></svg></p>"}
        for n in (1, 2)
    ]
    suggested = [{"id": 8, "title": "Other", "excerpt": "words of another topic", "created_at": "2019-04-03"}]
    contents = opened(
        tmp_path, {"post_stream": {"posts": stream, "stream": [11, 12]}, "suggested_topics": suggested, **THREAD}
    )
    assert (contents.description, contents.site) == ("Discourse JSON", "forum.example")
    assert posts(contents, "post_id", "thread_title", "author", "text", "opens") == [
        ["11", THREAD["title"], "lis", "up", True],
        ["12", THREAD["title"], "lis", "up", False],
    ]


SUBMISSION = {
    "id": "ab1",
    "title": "Any hosts?",
    "selftext": "",
    "url": "https://host.example/",
    "author": "kedr",
    "subreddit": "vps",
}
COMMENTS = [
    {
        "id": f"c{n}",
        "link_id": "t3_ab1",
        "body": f"try {n}",
        "body_html": "&lt;p&gt;try",
        "author": "lis",
        "subreddit": "vps",
    }
    for n in (1, 2)
]


def listing(*things):
    return {"kind": "Listing", "data": {"after": None, "children": [{"kind": "t1", "data": thing} for thing in things]}}


@pytest.mark.parametrize(
    "content",
    [
        [listing(SUBMISSION), listing(COMMENTS[0] | {"replies": listing(COMMENTS[1] | {"replies": ""})})],
        "\n".join(map(json.dumps, [SUBMISSION, *COMMENTS])),
    ],
    ids=["api", "pushshift"],
)
def test_a_reddit_thread(tmp_path, content):
    contents = opened(tmp_path, content)
    assert contents.site == "reddit.com"
    assert posts(contents, "post_id", "thread_id", "author", "text", "opens") == [
        ["ab1", "ab1", "kedr", "Any hosts?\nhttps://host.example/", True],
        ["c1", "ab1", "lis", "try 1", False],
        ["c2", "ab1", "lis", "try 2", False],
    ]


def test_a_listing_is_a_post_by_its_vendor_without_its_reviews(tmp_path):
    data = {
        "name": "VPS Riga",
        "vendor": "lis ",
        "price": "30 USD",
        "ships_to": ["EU", "US"],
        "info": "No questions asked",
    }
    data["feedback"] = [{"user": "k***r", "message": "good", "date": "2019-04-03"}]
    contents = opened(tmp_path, {"item_1": {"web_page": {"market": "bazaar"}, "page_data": data}})
    assert (contents.site, posts(contents, "author", "thread_title", "text")) == (
        "bazaar",
        [["lis", "VPS Riga", "No questions asked\n\nPrice: 30 USD"]],
    )
    assert dict(contents.rows[0].facts) == {"market": "bazaar", "price": "30 USD", "ships to": "EU, US"}


def test_a_person_can_choose_the_keys(tmp_path):
    content = [{"a": {"b": "lis"}, "author": "scraper", "z": "vps"}]
    assert posts(opened(tmp_path, content, columns={"author": "a.b", "text": "z"}), "author", "text") == [
        ["lis", "vps"]
    ]


@pytest.mark.parametrize("shape", ["array", "a thread", "sections", "keyed by id"])
@pytest.mark.parametrize("cut_at", ["gigabit", "2019-04-25"])
def test_a_file_cut_short_keeps_its_whole_posts_and_says_so(tmp_path, shape, cut_at):
    contents = opened(tmp_path, json.dumps(SHAPES[shape], indent=1).partition(cut_at)[0])
    assert (posts(contents), len(contents.rows)) == (ROWS[:2], 3)
    assert "cut short" in contents.rows[-1].reason


def test_a_damaged_line_costs_only_itself(tmp_path):
    lines = [json.dumps(post) for post in FLAT]
    rows = opened(tmp_path, "\n".join([lines[0], lines[1][:40], "", lines[2]])).rows
    assert [(row.line, isinstance(row, Rejected)) for row in rows] == [(1, False), (2, True), (4, False)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            {"name": "tool", "version": "1.0", "description": "A tool for doing things", "scripts": {"test": "x"}},
            "no forum export",
        ),
        ([{"name": "lis", "age": 3}], r"none of its keys \(age, name\)"),
        ([], "no objects"),
        ("[" * 5000, "nested more than 200"),
        ('{"a": ' * 5000, "nested more than 200"),
        ('[{"author": "lis", "text": "vp', "cut short"),
        (repr(FLAT), "Python's notation"),
    ],
    ids=range(7),
)
def test_json_of_no_use_names_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        opened(tmp_path, content)


KEYS = st.sampled_from(
    [
        "text",
        "author",
        "id",
        "title",
        "posts",
        "quotes",
        "0",
        "17",
        "columns",
        "data",
        "price",
        "vendor",
        "$date",
        "cooked",
    ]
)
VALUES = st.recursive(
    st.sampled_from([None, True, 5, "", "lis", "servers in Riga for rent"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=15,
)


@quick
@given(VALUES, st.integers(0, 400), st.sampled_from(["", "}", "]", '"', "\n"]))
def test_any_json_gives_rows_in_order_or_a_message(tmp_path, value, at, damage):
    written = json.dumps([FLAT[0], {"posts": value}])
    with suppress(InputError):
        lines = [row.line for row in opened(tmp_path, written[: at + 300] + damage + written[at + 301 :]).rows]
        assert lines == sorted(set(lines))


def test_telethons_sender_is_an_id_and_not_the_name_of_its_type(tmp_path):
    export = [{"_": "Message", "id": 5, "message": "VPS in Riga", "from_id": {"_": "PeerUser", "user_id": 7701}}]
    assert posts(opened(tmp_path, export), "author") == [["7701"]]
