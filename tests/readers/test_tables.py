import csv
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dashboard.readers.records import Rejected
from extraction.errors import InputError
from extraction.text.markup import clean
from tests.readers.table_files import HEADER, ROWS, opened, posts, table

LONG = "Сдаём серверы в Риге и Кишинёве, жалобы не читаем, оплата в любой монете, номер"
quick = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60, deadline=None, derandomize=True
)

SAVED = {
    "semicolons": table(delimiter=";"),
    "pipes": table(delimiter="|"),
    "declared separator": "sep=:\r\n" + table(delimiter=":"),
    "byte order mark before a quote": table(quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "single quotes": table(quotechar="'", quoting=csv.QUOTE_ALL),
    "single quotes where needed": table(quotechar="'"),
    "backslashes": table(escapechar="\\", doublequote=False),
    "backslashes and no quotes": table(escapechar="\\", quoting=csv.QUOTE_NONE),
    "python strings": table([HEADER, *([row[0], *map(repr, row[1:])] for row in ROWS)], delimiter=";"),
    "python bytes": table([HEADER, *([*row[:5], repr(row[5].encode())] for row in ROWS)]),
    "python lists": table([HEADER, *([*row[:5], repr(row[5].split("\n"))] for row in ROWS)]),
    "old mac lines": table(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "cp1251": table().encode("cp1251"),
    "koi8-r": table().encode("koi8-r"),
    "utf-16": table(delimiter="\t").encode("utf-16"),
    "utf-16 without its mark": table().encode("utf-16-le"),
    "russian header": table([["ID СООБЩЕНИЯ", "ID темы", "Тема", "Ник", "Дата (МСК)", "Текст сообщения"], *ROWS]),
    "phpbb header": table([["post_id", "topic_id", "post_subject", "post_username", "post_time", "post_text"], *ROWS]),
    "camel case": table([["postID", "threadID", "threadTitle", "authorName", "postDate", "flatContent"], *ROWS]),
    "vague header": table([["id", "thread", "topic", "name", "when", "post"], *ROWS]),
    "unknown header": table([["nr", "tråd", "rubrik", "användare", "tid2", "inlägg"], *ROWS]),
    "numbered header": table([range(6), *ROWS]),
    "no header": table(ROWS),
    "no header, reversed": table([row[::-1] for row in ROWS], delimiter="\t"),
    "no header, under a title": "Выгрузка форума\n\n" + table(ROWS),
    "titles": table([["Выгрузка форума"], ["Author", "K. Lis"], ["Date", "2020-01-01"], [], HEADER, *ROWS]),
    "row numbers": table([["", *HEADER], *([number, *row] for number, row in enumerate(ROWS))]),
    "row numbers without a name": table([HEADER, *([number, *row] for number, row in enumerate(ROWS))]),
    "empty columns": table([["", *row[:3], "", *row[3:], ""] for row in [HEADER, *ROWS]]),
    "total": table([HEADER, *ROWS, [], ["Итого:", "", "", "", "", "3"]]),
    "joined files": table([HEADER, ROWS[0], [""] * 6, HEADER, *ROWS[1:]]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_as_people_save_it_gives_the_same_posts(tmp_path, way):
    contents = opened(tmp_path, SAVED[way])
    assert (posts(contents), contents.questions) == (ROWS, [])


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866", "utf-8", "utf-16-be"])
@pytest.mark.parametrize("text", ["Январская Акция для новых клиентов", "цена в лс", "Спасибо"])
@pytest.mark.parametrize("ascii_rows", [0, 10_000])
def test_a_few_russian_words_show_the_encoding_however_late(tmp_path, encoding, text, ascii_rows):
    content = "author;body\n" + "kedr;servers in Riga, any content\n" * ascii_rows + f"lis;{text}\n"
    assert opened(tmp_path, content.encode(encoding)).rows[-1].text == text


def test_a_very_long_first_cell_does_not_hide_the_table(tmp_path):
    rows = [[*ROWS[0][:5], "аренда серверов\n" * 20_000], *ROWS[1:]]
    assert posts(opened(tmp_path, table(rows))) == rows


def test_a_stray_byte_does_not_change_the_encoding(tmp_path):
    assert opened(tmp_path, table([HEADER, *ROWS * 3]).encode() + b"9,7,t,lis,,caf\xe9\n").encoding == "utf-8"


def test_russian_names_are_mapped_without_asking(tmp_path):
    contents = opened(tmp_path, "ник;дата;сообщение\nlis;03.04.2019;аренда vps".encode("cp1251"))
    assert contents.mapping == {"author": "ник", "date": "дата", "text": "сообщение"}
    assert posts(contents, "author", "date", "text") == [["lis", "03.04.2019", "аренда vps"]]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("text\nservers in Riga\n", {"text": "servers in Riga"}),
        ("author,date,time,text\nlis,03.04.2019,14:05,vps\n", {"date": "03.04.2019 14:05"}),
        ("user,join_date,posted_at,text\nlis,2011-01-01,2019-04-03,vps\n", {"date": "2019-04-03"}),
        ("user,join_date,text\nlis,2011-01-01,vps\n", {"date": ""}),
        ("thread_author,text,date\nkedr,vps,2019-04-03\n", {"author": ""}),
        ("quoted_user,text,date\nkedr,vps,2019-04-03\n", {"author": ""}),
        ("author,date,text\nlis,Posted: 3 April 2019 14:05 Post subject: VPS #2,vps\n", {"date": "3 April 2019 14:05"}),
        (
            "User full name,Date of writing,user_text\nlis,2019-04-03,vps\n",
            {"author": "lis", "date": "2019-04-03", "text": "vps"},
        ),
        ("author,text\n[deleted],vps\n", {"author": ""}),
        ("post_id,author,text\nNULL,\\N,vps\n", {"post_id": "", "author": ""}),
        ("автор,текст,перевод\nlis,аренда,rent\n", {"text": "аренда", "translation": "rent"}),
        ("author,translated_text,original_text\nlis,rent,аренда\n", {"text": "аренда", "translation": "rent"}),
        ("subject,author,text\nRe: Servers,lis,vps\n", {"thread_title": "Servers"}),
        (
            "url,author,text\nhttps://www.forum.example/viewtopic.php?f=2&t=77&start=15,lis,vps\n",
            {"thread_id": "77", "site": "forum.example"},
        ),
        ("thread_url,author,text\nhttps://forum.example/threads/vps.77/page-2,lis,vps\n", {"thread_id": "77"}),
        ("site,author,text\nforum.example,lis,vps\n", {"site": "forum.example"}),
        ("forum,author,text\nHosting,lis,vps\n", {"site": ""}),
        (
            "IdPost,Author,Thread,Timestamp,Content,Site,AuthorName\n5,912,77,2019-04-03,vps,3,lis\n",
            {"post_id": "5", "thread_id": "77", "author": "lis", "site": "site 3"},
        ),
        (
            "id,subreddit,title,selftext,author\nab1,vps,Any hosts?,,lis\n",
            {"text": "Any hosts?", "thread_id": "ab1", "opens": True},
        ),
        ("author,text\nlis,C:\\new\\table\n", {"text": "C:\\new\\table"}),
        ("author,text\nlis,a\\nb\nkedr,c\\nd\n", {"text": "a\nb"}),
        ("author,text\nlis,it\\x92s up\nkedr,caf\\xe9\n", {"text": "it’s up"}),
        ("author,text\nlis,\\x90\\x90\\x31\nkedr,\\xcc\\x00\n", {"text": "\\x90\\x90\\x31"}),
        ('author\ttext\nlis\t"cheap" servers\nkedr\t"fast\nsova\tup\n', {"text": '"cheap" servers'}),
    ],
)
def test_a_column_is_taken_for_what_it_is(tmp_path, content, expected):
    row = opened(tmp_path, content).rows[0]
    assert {field: getattr(row, field) for field in expected} == expected


@pytest.mark.parametrize(
    "rows",
    [
        [["author", "text", "quote", "quoted_user", "signature"], ["lis", "mine", "theirs", "kedr", "footer"]],
        [["author", "text", "quote", "signature"], ["lis", "theirs mine footer", "theirs", "footer"]],
        [["author", "text"], *[["lis", "[quote]theirs[/quote]mine" + "_" * 17 + "footer"]] * 2],
        [["AuthorName", "Content", "sig"], ["lis", "***CITING***[12]theirs***CITING***mine", "footer"]],
    ],
)
def test_quotes_and_signatures_are_not_the_authors_words(tmp_path, rows):
    readable = clean(opened(tmp_path, table(rows)).rows[0].text)
    assert [(region.kind, readable.text[region.start : region.end]) for region in readable.regions] == [
        ("quote", "theirs"),
        ("signature", "footer"),
    ]
    assert readable.text.split() == ["theirs", "mine", "footer"]


def test_a_reply_beside_its_threads_first_post_keeps_its_own_author(tmp_path):
    rows = [["a1", "kedr", LONG, f"c{n}", f"lis{n}", f"and what about the port, {n}?"] for n in range(5)]
    contents = opened(
        tmp_path,
        table([["post_id", "post_author", "post_text", "comment_id", "comment_author", "comment_text"], *rows]),
    )
    assert posts(contents, "post_id", "thread_id", "author", "text") == [
        ["thread-a1", "a1", "kedr", LONG],
        *([row[3], "a1", *row[4:]] for row in rows),
    ]


def test_posts_numbered_anew_in_each_thread_stay_apart(tmp_path):
    contents = opened(tmp_path, "thread_id,post_id,text\n7,1,a\n7,2,b\n8,1,c\n8,2,d\n")
    assert posts(contents, "post_id") == [["7/1"], ["7/2"], ["8/1"], ["8/2"]]


def test_without_a_header_scattered_numbers_are_authors_and_runs_are_threads(tmp_path):
    rows = [[n // 20, 5_000_000 + n * 7919 % 31 * 90_001, f"{LONG} {n}", 1554300300 + n] for n in range(60)]
    contents = opened(tmp_path, table(rows))
    assert contents.mapping == {"thread_id": "Column 1", "author": "Column 2", "text": "Column 3", "date": "Column 4"}


@pytest.mark.parametrize(
    ("rows", "doubt", "choice", "field", "value"),
    [
        ([["author", "text", "text"], ["lis", "a", "b"]], "Two columns are named 'text'", "text (2)", "text", "b"),
        (
            [[f"lis{n % 4}", f"kedr{n % 5}", "2019-04-03", f"{LONG} {n}"] for n in range(9)],
            "could be the author",
            "Column 1",
            "author",
            "lis0",
        ),
        (
            [["lis", "2019-04-03", f"{LONG} {n}", f"{n} {LONG}"] for n in range(9)],
            "could be the text",
            "4",
            "text",
            f"0 {LONG}",
        ),
    ],
)
def test_a_close_call_asks_until_a_person_has_chosen(tmp_path, rows, doubt, choice, field, value):
    (question,) = opened(tmp_path, table(rows)).questions
    assert (question.option, doubt in question.why) == ("columns", True)
    contents = opened(tmp_path, table(rows), columns={field: choice})
    assert (contents.questions, getattr(contents.rows[0], field)) == ([], value)


def test_a_person_can_leave_a_field_empty_but_not_name_a_missing_column(tmp_path):
    assert posts(opened(tmp_path, table(), columns={"author": ""}), "author") == [[""]] * 3
    with pytest.raises(InputError, match=r"no column named 'nick'\. The columns are post_id, "):
        opened(tmp_path, table(), columns={"author": "nick"})


def test_a_product_table_gives_posts_by_its_vendors(tmp_path):
    content = "Товар;Продавец;Цена;Валюта;Категория;Описание;Просмотры\n"
    content += "VPS Рига;lis;30;USD;Хостинг;Жалобы не читаем;12\nRDP;kedr;5;USD;;;\n"
    first, second = opened(tmp_path, content).rows
    assert (first.author, first.thread_title, first.opens) == ("lis", "VPS Рига", True)
    assert first.text == "Жалобы не читаем\n\nPrice: 30 USD\nCategory: Хостинг"
    assert dict(first.facts) == {"price": "30 USD", "category": "Хостинг", "views": "12"}
    assert second.text == "RDP\n\nPrice: 5 USD"


@pytest.mark.parametrize(
    "content",
    [
        "name,age\nlis,3\nkedr,41\n",
        "name,address,age\nlis,12 Old Mill Road Leeds,3\nkedr,4 Lime Tree Walk York,41\n",
        "name,description\nhammer,A tool for driving nails\nsaw,A tool for cutting wood\n",
        "name,price\napples,3\npears,4\n",
        "username,email,joined\nlis,lis@example.org,2019-04-03\n",
        "1,2.5,3\n4,5.5,6\n7,8.5,9\n",
        "date,open,close\n2019-04-03,1.5,1.7\n2019-04-04,1.7,1.6\n",
        "It was late in the year, and the racks were humming.\nNobody came that night, or on the next one.\n",
        "One line of plain words\nand then another of them\n",
    ],
)
def test_what_is_no_forum_export_gives_no_posts(tmp_path, content):
    with pytest.raises(InputError, match="no forum export"):
        opened(tmp_path, content)


def test_every_row_that_is_no_post_is_accounted_for(tmp_path):
    rows = opened(tmp_path, table([HEADER, ROWS[1], ["5", "7"], ROWS[2], ["Total", "", "", "", "", "2"]])).rows
    assert [(row.line, isinstance(row, Rejected)) for row in rows] == [(2, False), (3, True), (4, False), (5, True)]


@quick
@given(
    st.lists(st.text("aя \"',;\r\n\t\\|", min_size=1).filter(str.strip), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
)
def test_any_text_survives_being_written_as_csv(tmp_path, texts, delimiter):
    texts = [f"x{text}" for text in texts]
    content = table([["author", "text"], *(["a", text] for text in texts)], delimiter=delimiter)
    assert posts(opened(tmp_path, content, encoding="utf-8"), "text") == [[text] for text in texts]


@quick
@given(
    st.lists(
        st.sampled_from([*",;\t\"'\\\n\r\0", "text", "author", "price", "vendor", "1", "2019-04-03", LONG, "sep="]),
        max_size=40,
    )
)
def test_any_table_gives_rows_in_order_or_a_message(tmp_path, pieces):
    with suppress(InputError):
        lines = [row.line for row in opened(tmp_path, "".join(pieces), encoding="utf-8").rows]
        assert lines == sorted(set(lines))


@pytest.mark.parametrize(
    "content",
    [
        "id,parent,author,title,text\naa,,op,Offer,mine\nc1,aa,x,,first\nc2,c1,y,,second\n",
        "id,parent_id,author,title,selftext,body\naa,,op,Offer,mine,\nc1,t3_aa,x,,,first\nc2,t1_c1,y,,,second\n",
    ],
)
def test_a_parent_column_puts_replies_in_their_thread(tmp_path, content):
    assert posts(opened(tmp_path, content), "thread_id", "text", "opens") == [
        ["aa", "mine", True],
        ["aa", "first", False],
        ["aa", "second", False],
    ]


def test_a_parent_that_is_no_post_makes_no_thread(tmp_path):
    assert posts(opened(tmp_path, "id,parent,author,text\n1,90,a,one\n2,90,b,two\n"), "thread_id") == [[""], [""]]


@pytest.mark.parametrize(
    "header",
    [
        [HEADER, ["Номер", "ID темы", "Тема", "Автор", "Дата", "Текст"]],
        [HEADER, ["int", "int", "varchar(80)", "string", "datetime", "text"]],
        [HEADER, ["", "", "", "(ник)", "(МСК)", "(оригинал)"]],
        [HEADER, list("123456")],
        [HEADER, ["---"] * 6],
        [[*HEADER[:4], "Message", ""], ["", "", "", "", "Date", "Text"]],
    ],
    ids=range(6),
)
def test_a_header_may_take_two_rows(tmp_path, header):
    assert posts(opened(tmp_path, table([*header, *ROWS]))) == ROWS


@pytest.mark.parametrize(("shared", "thread"), [("77", "77"), ("1.23457E+17", "")])
def test_an_id_that_several_people_share_is_no_posts(tmp_path, shared, thread):
    rows = [["pid", "author", "message"], *([shared, row[3], row[5]] for row in ROWS)]
    assert posts(opened(tmp_path, table(rows)), "post_id", "thread_id") == [["", thread]] * 3


def test_phpbbs_table_of_posts_on_its_own_keeps_its_members_apart(tmp_path):
    rows = [
        ["post_id", "poster_id", "post_username", "post_text", "bbcode_uid"],
        ["1", "54", "", "<r><B><s>[b]</s>VPS<e>[/b]</e></B></r>", ""],
        ["2", "1", "bob", "[b:1x]how much?[/b:1x]", "1x"],
        ["3", "1", "", "<t>me too</t>", ""],
    ]
    assert posts(opened(tmp_path, table(rows)), "author", "text") == [
        ["user 54", "[b]VPS[/b]"],
        ["bob", "[b]how much?[/b]"],
        ["", "me too"],
    ]
