import csv

import pytest

from dashboard.readers.databases.markup import CONVERTERS
from dashboard.readers.databases.table_files import read_table_files
from dashboard.readers.files import File
from extraction.errors import InputError
from extraction.text.markup import clean
from tests.readers.forum_databases import HASH, mysqldump, opened, pg_copy, phpbb, read

TIME, URL = 1600000000, "https://boreal.example/vps"
PHPBB_USERS = "user_id username user_sig user_sig_bbcode_uid"
PHPBB_TOPICS = ("topic_id topic_title topic_first_post_id", (7, "VPS &amp; VDS", 10))
BB = f"[quote={{}}]cheap?[/quote]See [url={URL}]plans[/url]"
VBULLETIN_USERS = {
    "user": ("userid username password", (2, "Boreal", HASH)),
    "usertextfield": ("userid signature", (2, "[b]ask me[/b]")),
}
IPB_POSTS = "pid author_id author_name post_date post topic_id"
IPB_TOPICS = ("tid title topic_firstpost", (7, "VPS &#38; VDS", 10))
IPB_LINK = f"See <a href='{URL}'>plans</a>"


def smf(posts, members, topics):
    body = BB.replace("quote={}", "quote author=Old Fox link=topic=3.msg4#msg4 date=15")
    return {
        "messages": (posts, (10, 7, TIME, 2, "VPS &amp; VDS", "old name", body)),
        "members": (members, (2, "login", "Boreal", "ask me")),
        "topics": (topics, (7, 10)),
    }


# One and the same post, as each engine stores it.
ENGINES = {
    "phpBB 3.0": phpbb("")
    | {
        "posts": (
            "post_id topic_id poster_id post_time post_text bbcode_uid",
            (
                *(10, 7, 2, TIME),
                "[quote=&quot;Old Fox&quot;:1a2b]cheap?[/quote:1a2b]"
                "See [url=https&#58;//boreal&#46;example/vps:1a2b]plans[/url:1a2b]",
                "1a2b",
            ),
        ),
        "users": (PHPBB_USERS, (2, "Boreal", "[b:9z]ask me[/b:9z]", "9z")),
    },
    "phpBB 3.3": phpbb(
        "",
        '<r><QUOTE author="Old Fox"><s>[quote="Old Fox" post_id=4]</s>cheap?<e>[/quote]</e></QUOTE>'
        f'See <URL url="{URL}"><s>[url={URL}]</s>plans<e>[/url]</e></URL></r>',
    )
    | {"users": (PHPBB_USERS, (2, "Boreal", "<t>ask me</t>", ""))},
    "phpBB 2": {
        "posts": ("post_id topic_id poster_id post_time post_username", (10, 7, 2, TIME, None)),
        "posts_text": (
            "post_id bbcode_uid post_text",
            (10, "ab12", f'[quote:ab12="Old Fox"]cheap?[/quote:ab12]See [url={URL}]plans[/url]'),
        ),
        "topics": PHPBB_TOPICS,
        "users": (PHPBB_USERS, (2, "Boreal", "ask me", "")),
    },
    "vBulletin 4": VBULLETIN_USERS
    | {
        "post": ("postid threadid username userid dateline pagetext", (10, 7, "old", 2, TIME, BB.format("Old Fox;4"))),
        "thread": ("threadid title firstpostid", (7, "VPS &amp; VDS", 10)),
    },
    "vBulletin 5": VBULLETIN_USERS
    | {
        "node": ("nodeid starter userid authorname publishdate title", (10, 10, 2, "old", TIME, "VPS &amp; VDS")),
        "text": ("nodeid rawtext", (10, BB.format("Old Fox;n4"))),
    },
    "XenForo 2": {
        "post": (
            "post_id thread_id user_id username post_date message",
            (10, 7, 2, "old", TIME, BB.format('"Old Fox, post: 4, member: 9"')),
        ),
        "profile_post": ("profile_post_id user_id post_date message", (1, 2, TIME, "hello")),
        "thread": ("thread_id title first_post_id", (7, "VPS & VDS", 10)),
        "user": ("user_id username", (2, "Boreal")),
        "user_profile": ("user_id signature", (2, "ask me")),
    },
    "MyBB 1.8": {
        "posts": ("pid tid uid username dateline message", (10, 7, 2, "old", TIME, BB.format("'Old Fox' pid='4'"))),
        "threads": ("tid subject firstpost", (7, "VPS &amp; VDS", 10)),
        "users": ("uid username signature", (2, "Boreal", "ask me")),
    },
    "SMF 1": smf(
        "ID_MSG ID_TOPIC posterTime ID_MEMBER subject posterName body",
        "ID_MEMBER memberName realName signature",
        "ID_TOPIC ID_FIRST_MSG",
    ),
    "SMF 2": smf(
        "id_msg id_topic poster_time id_member subject poster_name body",
        "id_member member_name real_name signature",
        "id_topic id_first_msg",
    ),
    "IPB 2": {
        "posts": (
            IPB_POSTS,
            (
                *(10, 2, "old", TIME),
                "<!--quoteo(post=4:date=1 May 2008, 10:07:name=Old Fox)--><div class='quotetop'>QUOTE(Old Fox) "
                "<a href=\"index.php?act=findpost\"><{POST_SNAPBACK}></a></div><div class='quotemain'><!--quotec-->"
                f"cheap?<!--QuoteEnd--></div><!--QuoteEEnd-->{IPB_LINK}"
                '<img src="style_emoticons/<#EMO_DIR#>/smile.gif" emoid=":)" />',
                7,
            ),
        ),
        "topics": IPB_TOPICS,
        "members": ("id name members_display_name", (2, "login", "Boreal")),
        "member_extra": ("id signature", (2, "ask me")),
    },
    "IPB 3": {
        "posts": (IPB_POSTS, (10, 2, "old", TIME, BB.replace("={}", " name=&#39;Old Fox&#39; post=&#39;4&#39;"), 7)),
        "topics": IPB_TOPICS,
        "members": ("member_id name members_display_name", (2, "login", "Boreal")),
        "profile_portal": ("pp_member_id signature", (2, "ask me")),
    },
    "IPB 4": {
        "forums_posts": (
            IPB_POSTS,
            (
                *(10, 2, "old", TIME),
                '<blockquote class="ipsQuote" data-ipsquote="" data-ipsquote-username="Old Fox">'
                '<div class="ipsQuote_citation">1 hour ago, Old Fox said:</div>'
                f'<div class="ipsQuote_contents"><p>cheap?</p></div></blockquote><p>{IPB_LINK}</p>',
                7,
            ),
        ),
        "forums_topics": IPB_TOPICS,
        "core_members": ("member_id name signature", (2, "Boreal", "<p>ask me</p>")),
    },
    "PunBB 1.4": {
        "posts": ("id poster poster_id message posted topic_id", (10, "old", 2, BB.format("Old Fox"), TIME, 7)),
        "topics": ("id subject first_post_id", (7, "VPS & VDS", 10)),
        "users": ("id username signature", (2, "Boreal", "ask me")),
    },
}
CRIMEBB = {
    "Member": ("IdMember Username Site", (2, "Boreal", 0), (2, "Austral", 4)),
    "Post": (
        "IdPost Author AuthorName Thread Timestamp Content Site",
        (10, 2, "", 7, "2020-09-13 12:26:40+00", f"See ***LINK***plans[{URL}]***LINK***", 0),
        (10, 2, "", 7, None, "***CITING***[https://forum.example/p4]cheap?***CITING***yes", 4),
    ),
    "Thread": ("IdThread Forum Heading Site", (7, 1, "VPS", 0), (7, 1, "Proxies", 4)),
}


@pytest.mark.parametrize("prefix", ["", "my_forum2_"])
@pytest.mark.parametrize("engine", ENGINES)
def test_each_engine_is_joined_and_keeps_its_markup(tmp_path, engine, prefix):
    contents = opened(tmp_path, mysqldump({prefix + name: table for name, table in ENGINES[engine].items()}))
    post = next(contents.rows)
    assert contents.description.startswith(engine.split()[0])
    assert (post.post_id, post.thread_title, post.author, post.date) == ("10", "VPS & VDS", "Boreal", str(TIME))
    assert post.opens
    readable = clean(post.text)
    assert readable.text.split() == ["cheap?", "See", "plans", "ask", "me"]
    regions = {(one.kind, one.author, readable.text[one.start : one.end].strip()) for one in readable.regions}
    assert regions == {("quote", "Old Fox", "cheap?"), ("signature", "", "ask me")}
    assert [link.target for link in readable.links] == [URL]


def test_crimebb_keeps_its_sites_apart_and_its_markers_as_markup(tmp_path):
    first, second = read(tmp_path, pg_copy(CRIMEBB))[0]
    assert (first.site, first.author, first.thread_title) == ("CrimeBB site 0", "Boreal", "VPS")
    assert (second.site, second.author, second.thread_title) == ("CrimeBB site 4", "Austral", "Proxies")
    assert (clean(first.text).text, clean(first.text).links[0].target) == ("See plans", URL)
    assert (clean(second.text).text, clean(second.text).regions[0][:3]) == ("cheap?\nyes", (0, 6, "quote"))


def test_two_forums_in_one_dump_share_no_members(tmp_path):
    by_prefix = mysqldump(phpbb("a_") | phpbb("b_", seller="Austral"))
    by_database = "".join(f"USE `{name}`;\n{mysqldump(phpbb(name=name, seller=name))}" for name in ("one", "two"))
    assert [(post.site, post.author) for post in read(tmp_path, by_prefix)[0][::2]] == [
        ("Night Market (a)", "Boreal"),
        ("Night Market (b)", "Austral"),
    ]
    assert [(post.site, post.author) for post in read(tmp_path, by_database)[0][::2]] == [("one",) * 2, ("two",) * 2]


def test_a_guest_does_not_speak_for_a_member(tmp_path):
    columns = "post_id topic_id poster_id post_time post_username post_text"
    guests = [(number, 7, 1, TIME, name, "hello") for number, name in enumerate(["Boreal", "passer-by", ""], 1)]
    posts, _ = read(tmp_path, mysqldump(phpbb() | {"phpbb_posts": (columns, *guests)}))
    assert [post.author for post in posts] == ["Boreal (guest)", "passer-by", ""]


def test_a_signature_is_shown_only_where_the_post_shows_it(tmp_path):
    columns = "post_id topic_id poster_id post_time enable_sig post_text"
    rows = [(1, 7, 2, TIME, 1, "on"), (2, 7, 2, TIME, 0, "off"), (3, 7, 2, TIME, 1, "")]
    tables = phpbb() | {"phpbb_posts": (columns, *rows), "phpbb_users": (PHPBB_USERS, (2, "Boreal", "ask me", ""))}
    assert [clean(post.text).text for post in read(tmp_path, mysqldump(tables))[0]] == ["on\nask me", "off", ""]


def test_replies_in_smf_take_the_title_of_the_first_post(tmp_path):
    tables = dict(ENGINES["SMF 2"])
    tables["messages"] += ((11, 7, TIME, 2, "scam!", "", "up"),)
    assert [post.thread_title for post in read(tmp_path, mysqldump(tables))[0]] == ["VPS & VDS"] * 2


def test_a_private_message_of_vbulletin_5_is_no_post(tmp_path):
    dump = mysqldump(ENGINES["vBulletin 5"] | {"privatemessage": ("nodeid msgtype", (10, "message"))})
    assert read(tmp_path, dump) == ([], ["It is a private message."])


def test_a_stock_table_needs_no_column_names(tmp_path):
    dump = f"INSERT INTO `post` VALUES (10,7,0,'Boreal',2,'VPS',{TIME},'Offshore VPS',1,1,'192.0.2.1',0,1,0,0,0);"
    assert read(tmp_path, dump)[0][0][1:7] == ("10", "7", "VPS", "Boreal", str(TIME), "Offshore VPS")


def test_a_schema_without_posts_says_so(tmp_path):
    with pytest.raises(InputError, match=r"MyBB database, but its posts table \(posts\) is empty"):
        opened(tmp_path, mysqldump({name: table[:1] for name, table in ENGINES["MyBB 1.8"].items()}))


def test_a_dump_of_users_alone_gives_nothing_of_them(tmp_path):
    with pytest.raises(InputError, match=r"no table of posts.*phpbb_users"):
        opened(tmp_path, mysqldump({"phpbb_users": phpbb()["phpbb_users"]}))


def test_an_unknown_schema_is_joined_by_its_names(tmp_path):
    tables = {
        "bb_messages": ("id sender body", (1, "ann", "private")),
        "bb_posts": ("id topic_id user_id created_at body", (10, 7, 2, "2020-09-13 12:26:40", "Offshore VPS")),
        "bb_topics": ("id title", (7, "VPS")),
        "bb_users": ("id username password", (2, "Boreal", HASH)),
    }
    posts, _ = read(tmp_path, mysqldump(tables))
    assert [post[1:7] for post in posts] == [("10", "7", "VPS", "Boreal", "2020-09-13 12:26:40", "Offshore VPS")]


def csv_files(folder, tables, name="{}.csv"):
    for table, (columns, *rows) in tables.items():
        with (folder / name.format(table)).open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows([columns.split(), *rows])
    return [File(folder / name.format(table), name.format(table)) for table in tables]


@pytest.mark.parametrize("name", ["{}.csv", "{}_202401.csv"])
@pytest.mark.parametrize("tables", [CRIMEBB, phpbb()])
def test_tables_saved_as_csv_give_the_posts_of_their_dump(tmp_path, tables, name):
    files = csv_files(tmp_path, tables | {"notes": ("author text", ("ann", "hello"))}, name)
    contents, used = read_table_files(files)
    assert (list(contents.rows), used) == (read(tmp_path, mysqldump(tables))[0], files[:-1])


def test_unrelated_csv_files_are_not_joined(tmp_path):
    table = ("post_id thread_id author date text", (1, 7, "ann", TIME, "hello"))
    assert read_table_files(csv_files(tmp_path, {"posts": table, "users": table})) is None


def test_crimebbs_later_tables_keep_their_sites_apart(tmp_path):
    marked = "***CITING***[1]cheap?***CITING***yes"
    tables = {
        "posts": (
            "id site_id thread_id creator creator_id content created_on",
            *((1, site, 5, name, 2, marked, "2015-03-01 10:00:00+00") for site, name in enumerate(["Boreal", "Ann"])),
        ),
        "threads": ("id site_id name", (5, 0, "VPS"), (5, 1, "RDP")),
    }
    rows, _ = read(tmp_path, pg_copy(tables))
    assert [(row.site, row.thread_title, row.author, row.text) for row in rows] == [
        ("CrimeBB site 0", "VPS", "Boreal", "[quote]cheap?[/quote]yes"),
        ("CrimeBB site 1", "RDP", "Ann", "[quote]cheap?[/quote]yes"),
    ]


def test_an_opening_post_in_the_row_of_its_thread_is_imported(tmp_path):
    tables = {
        "GDN_Comment": ("CommentID DiscussionID InsertUserID Body DateInserted", (5, 5, 3, "How much?", TIME + 9)),
        "GDN_Discussion": ("DiscussionID InsertUserID Name Body DateInserted", (5, 2, "VPS", "Offshore VPS", TIME)),
        "GDN_User": ("UserID Name Password", (2, "Boreal", HASH), (3, "buyer", HASH)),
    }
    assert [(row.post_id, row.author, row.text, row.opens) for row in read(tmp_path, mysqldump(tables))[0]] == [
        ("thread-5", "Boreal", "Offshore VPS", True),
        ("5", "buyer", "How much?", False),
    ]


@pytest.mark.parametrize(
    ("markup", "stored", "text"),
    [
        ("xenforo", 'Price: $5[ATTACH type="full"]123[/ATTACH]', "Price: $5"),
        ("vbulletin", 'VPS[ATTACH=JSON]{"data-attachmentid":5}[/ATTACH]', "VPS"),
        ("ipb", '<p>\n\tVPS\n</p>\n\n<iframe src="/topic/5"></iframe><p>\n\tRiga\n</p>', "VPS\nRiga"),
        ("phpbb", "<t><p>Riga</p><p>jid</p></t>", "Riga\n\njid"),
    ],
)
def test_what_only_the_engine_wrote_is_no_text(markup, stored, text):
    assert clean(CONVERTERS[markup](stored, "")).text == text


def test_short_replies_do_not_hide_cp1251_in_latin1_columns(tmp_path):
    texts = ["Сдаю серверы в Риге", "ап", "VPS в NL", "да"]
    rows = [(number, 7, 2, TIME, text.encode("cp1251").decode("latin1")) for number, text in enumerate(texts, 1)]
    dump = mysqldump({"xf_post": ("post_id thread_id user_id post_date message", *rows)})
    assert [post.text for post in read(tmp_path, dump)[0]] == texts


def test_a_script_for_sql_server_is_named(tmp_path):
    with pytest.raises(InputError, match="SQL Server"):
        read(tmp_path, "USE [forum]\r\nGO\r\nCREATE TABLE [dbo].[posts]([id] [int])\r\nGO\r\n")
