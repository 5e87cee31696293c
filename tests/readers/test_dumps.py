from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dashboard.readers.databases import window
from extraction.errors import InputError
from tests.readers import forum_databases as tools
from tests.readers.forum_databases import HASH, MAIL, mysqldump, opened, phpbb, read

WRITERS = [
    mysqldump,
    tools.phpmyadmin,
    tools.hexadecimal,
    tools.pg_copy,
    tools.pg_inserts,
    tools.pg_escaped,
    tools.sqlite_dump,
]
RUSSIAN = "Абузоустойчивые серверы в Нидерландах, оплата раз в месяц. Пишите, отвечаем быстро."
fuzz = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
nasty = st.lists(st.sampled_from([*"'\"\\\n\r\t;(),$`#eEnN0я\b\x1a%", "--", "/*", "\\.", "NULL", "$$"])).map("".join)


@pytest.mark.parametrize("write", WRITERS)
def test_every_tool_gives_the_same_posts(tmp_path, write):
    contents = opened(tmp_path, write(phpbb()))
    assert contents.site == "Night Market"
    assert [(*row[:7], row.opens) for row in contents.rows] == [
        (1, "10", "7", "VPS & VDS", "Boreal", "1600000000", "Offshore VPS", True),
        (2, "11", "7", "VPS & VDS", "buyer", "1600000100", "How much?", False),
    ]


@settings(fuzz, max_examples=120)
@given(st.sampled_from(WRITERS), nasty, st.integers(1, 50))
def test_any_text_survives_wherever_the_chunks_end(tmp_path, monkeypatch, write, text, chunk):
    monkeypatch.setattr(window, "_CHUNK", chunk)
    monkeypatch.setattr(window, "_AHEAD", 450)
    posts, rejected = read(tmp_path, write(phpbb(text=text)))
    assert ([(post.author, post.text) for post in posts], rejected) == ([("Boreal", text), ("buyer", "How much?")], [])


@settings(fuzz, max_examples=150)
@given(st.sampled_from(WRITERS), st.floats(0, 1), st.integers(0, 400), nasty)
def test_damage_gives_a_message_or_posts_and_never_a_secret(tmp_path, write, where, lost, noise):
    dump = write(phpbb())
    at = int(len(dump) * where)
    with suppress(InputError):
        if contents := opened(tmp_path, dump[:at] + noise + dump[at + lost :]):
            said = repr(list(contents.rows))
            assert HASH not in said and MAIL not in said


@pytest.mark.parametrize(
    ("dump", "texts"),
    [
        (r"INSERT INTO `post` VALUES (1,'C:\\\', ok'),(2,'D:\\');", ["C:\\', ok", "D:\\"]),
        (
            "INSERT INTO post VALUES (1,'we''re up'),(2,'VPS &amp; VDS; plans (a),(b)');",
            ["we're up", "VPS &amp; VDS; plans (a),(b)"],
        ),
        ("INSERT INTO `post` VALUES (3,_binary 'NL,MD,LV в наличии');", ["NL,MD,LV в наличии"]),
    ],
)
def test_bare_inserts_are_read(tmp_path, dump, texts):
    assert [post.text for post in read(tmp_path, dump)[0]] == texts


@pytest.mark.parametrize(
    ("tool", "written", "text"),
    [
        ("MySQL", "_utf8mb4'vps' COLLATE utf8mb4_bin", "vps"),
        ("MySQL", "N'vps'", "vps"),
        ("MySQL", "X'767073'", "vps"),
        ("MySQL", "_binary 0x767073", "vps"),
        ("MySQL", "CONVERT(UNHEX('767073') USING utf8mb4)", "vps"),
        ("MySQL", r'"it\'s ""up"", \"now\""', 'it\'s "up", "now"'),
        ("MySQL", r"'\01 \a \x41 50\%'", "\x001 a x41 50\\%"),
        ("MySQL", "NULL", ""),
        ("PostgreSQL", r"'C:\'", "C:\\"),
        ("PostgreSQL", r"E'\x41\101\u044f\'\n'", "AAя'\n"),
        ("PostgreSQL", "$$it's; (up)$$", "it's; (up)"),
        ("PostgreSQL", "$q$a $$ b$q$", "a $$ b"),
        ("PostgreSQL", "'vps'::character varying(20)", "vps"),
        ("PostgreSQL\nSET standard_conforming_strings = off;", r"'it\'s\n'", "it's\n"),
        ("SQLite", r"replace(replace('a\r\nb','\r',char(13)),'\n',char(10))", "a\r\nb"),
        ("SQLite", r"unistr('a\u000ab\\')", "a\nb\\"),
        ("SQLite", "'a'||char(10)||'b'", "a\nb"),
    ],
)
def test_every_spelling_of_a_string_is_read(tmp_path, tool, written, text):
    dump = f"-- {tool}\nINSERT INTO posts (author, body, id) VALUES ('a', {written} , 1),\n('b', 'next', 2);"
    assert [post.text for post in read(tmp_path, dump)[0]] == [text, "next"]


@pytest.mark.parametrize("verb", ["REPLACE INTO", "insert ignore into", "INSERT DELAYED IGNORE INTO"])
def test_other_verbs_insert_too(tmp_path, verb):
    assert len(read(tmp_path, mysqldump(phpbb()).replace("INSERT INTO", verb))[0]) == 2


@pytest.mark.parametrize(
    ("write", "decoy"),
    [
        (mysqldump, "DELIMITER ;;\nCREATE PROCEDURE p() BEGIN SET @a = 1;\n{}\nEND ;;\nDELIMITER ;\n"),
        (mysqldump, "/* it's\n{}\n*/\n# don't\n"),
        (tools.pg_inserts, "CREATE FUNCTION f() AS $_$ BEGIN x := $1;\n{}\nEND $_$;\n"),
        (tools.sqlite_dump, "\nCREATE TRIGGER t AFTER DELETE ON x BEGIN SELECT 1;\n{}\nEND;\n"),
    ],
)
def test_statements_inside_others_give_no_rows(tmp_path, write, decoy):
    insert = "INSERT INTO phpbb_posts VALUES (99,7,2,1600000000,1,0,0,0,0);"
    posts, rejected = read(tmp_path, write(phpbb()) + decoy.format(insert) + write(phpbb("second_")))
    assert ([post.post_id for post in posts], rejected) == (["10", "11", "10", "11"], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251", "koi8-r", "utf-16"])
def test_the_encoding_is_found_in_spite_of_blobs(tmp_path, encoding):
    blob = bytes(byte for byte in range(256) if byte not in b"'\\") * 50
    before = b"" if "-16" in encoding or "sig" in encoding else b"INSERT INTO `avatars` VALUES ('" + blob + b"');\n"
    assert read(tmp_path, before + mysqldump(phpbb(text=RUSSIAN)).encode(encoding))[0][0].text == RUSSIAN


@pytest.mark.parametrize("inner", ["cp1251", "utf-8"])
def test_text_kept_in_latin1_columns_is_unwrapped(tmp_path, inner):
    wrapped = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in RUSSIAN.encode(inner))
    assert read(tmp_path, mysqldump(phpbb(text=wrapped)))[0][0].text == RUSSIAN


def test_western_text_is_left_as_it_is(tmp_path):
    text = "Hébergement à Genève, très sûr"
    assert read(tmp_path, mysqldump(phpbb(text=text)))[0][0].text == text


def test_a_chosen_encoding_is_used(tmp_path):
    assert read(tmp_path, mysqldump(phpbb(text="да")).encode("cp866"), encoding="cp866")[0][0].text == "да"


@pytest.mark.parametrize("write", [mysqldump, tools.pg_copy, tools.pg_inserts])
def test_a_truncated_dump_keeps_its_whole_rows(tmp_path, write):
    posts, rejected = read(tmp_path, write(phpbb()).partition("much?")[0])
    assert [(post.author, post.text) for post in posts] == [("user 2", "Offshore VPS")]
    assert len(rejected) == 1 and "cut short" in rejected[0]


def test_a_cut_in_another_table_is_reported(tmp_path):
    posts, rejected = read(tmp_path, mysqldump(phpbb()) + "INSERT INTO `words` VALUES (1,'vp")
    assert len(posts) == 2 and "the table words" in rejected[0]


def test_reading_goes_on_after_a_damaged_statement(tmp_path):
    posts, rejected = read(tmp_path, mysqldump(phpbb()).replace("How much?'", "How much?"))
    assert [(post.author, post.thread_title) for post in posts] == [("Boreal", "VPS & VDS")]
    assert len(rejected) == 1


def test_an_insert_without_values_is_reported(tmp_path):
    posts, rejected = read(tmp_path, "INSERT INTO phpbb_posts SELECT * FROM old;\n" + mysqldump(phpbb()))
    assert len(posts) == 2 and "statement at byte 0 cannot be read" in rejected[0]


def test_a_row_of_the_wrong_width_is_rejected_alone(tmp_path):
    posts, rejected = read(tmp_path, mysqldump(phpbb()).replace("(10,7,", "(10,"))
    assert [post.post_id for post in posts] == ["11"] and "more or fewer values" in rejected[0]


def test_a_row_past_the_limit_is_reported(tmp_path, monkeypatch):
    for name, size in {"LONGEST_ROW": 2000, "_CHUNK": 500, "_AHEAD": 500}.items():
        monkeypatch.setattr(window, name, size)
    posts, rejected = read(tmp_path, tools.pg_inserts(phpbb(text="x" * 9000)))
    assert [post.author for post in posts] == ["buyer"] and "A row may have up to" in rejected[0]


def test_a_postgresql_archive_says_how_to_convert_it(tmp_path):
    with pytest.raises(InputError, match="pg_restore"):
        opened(tmp_path, b"PGDMP\x01\x0e\x00")


def test_a_table_that_quotes_sql_is_no_dump(tmp_path):
    assert opened(tmp_path, 'author,text\nann,"try this:\nINSERT INTO post VALUES (1,2);"\n') is None


def test_an_sqlite_file_is_read_and_left_alone(tmp_path):
    connection = tools.sqlite_database(phpbb(), tmp_path / "made.db")
    connection.executescript("CREATE VIEW old_posts AS SELECT * FROM phpbb_posts; PRAGMA journal_mode = WAL")
    connection.close()
    content = (tmp_path / "made.db").read_bytes()
    assert [post.author for post in read(tmp_path, content)[0]] == ["Boreal", "buyer"]
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"made.db": content, "forum.sql": content}


def test_a_damaged_sqlite_file_keeps_what_it_can(tmp_path):
    tools.sqlite_database(phpbb(), tmp_path / "made.db").close()
    content = (tmp_path / "made.db").read_bytes()
    posts, rejected = read(tmp_path, content[:-4096])
    assert [post.author for post in posts] == ["user 2", "user 3"] and "phpbb_users" in rejected[0]
    with pytest.raises(InputError, match="damaged"):
        opened(tmp_path, content[:16] + b"\xff" * 500)
