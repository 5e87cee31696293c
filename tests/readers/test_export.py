import csv
import io
import json
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dashboard.readers.export import survey
from dashboard.readers.records import Rejected
from extraction.errors import InputError

HEADER = "post_id,thread_id,thread_title,author,date,text\n"
ROWS = [
    [
        "1",
        "7",
        "Аренда серверов",
        "Ярослав",
        "2019-04-23T10:00:00",
        'Январская акция: серверы "под ключ",\nот 5$; пишите',
    ],
    ["2", "7", "Аренда серверов", "lis", "2019-04-24T11:30:00", "А какая у вас скорость порта и где стоят машины?"],
]


@pytest.fixture
def read(tmp_path):
    def run(content, **options):
        path = tmp_path / "export"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(survey(path, "export", **options).records())

    return run


def table(rows=ROWS, header=HEADER, delimiter=","):
    written = io.StringIO()
    csv.writer(written, delimiter=delimiter).writerows([header.strip().split(","), *rows])
    return written.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        table(delimiter=";"),
        "\n".join(
            ", ".join(json.dumps(cell, ensure_ascii=False).replace('\\"', '""').replace("\\n", "\n") for cell in row)
            for row in [HEADER.strip().split(","), *ROWS]
        ),
        table(delimiter="\t").encode("utf-16"),
        table().encode("utf-8-sig"),
        table().encode("cp1251"),
        table().encode("koi8-r"),
        table(header="Post ID, THREAD_ID ,Thread-Title,Автор,Дата,Сообщение"),
        "Выгрузка форума;;\r\n\r\n" + table(delimiter=";"),
        "sep=;\r\n" + table(delimiter=";"),
        table([ROWS[0], [], [""] * 6, HEADER.strip().split(","), ROWS[1]]),
        table([[*row[::-1], "x"] for row in ROWS], "text,date,author,thread_title,thread_id,post_id,notes"),
        table([[f"{row[0]}.0", *row[1:]] for row in ROWS]),
        "\n\n".join(
            json.dumps(dict(zip(HEADER.strip().split(","), [int(row[0]), *row[1:]], strict=True))) for row in ROWS
        ),
    ],
    ids=range(13),
)
def test_a_file_as_people_save_it_gives_the_same_posts(read, content):
    assert [record[1:] for record in read(content)] == [record[1:] for record in read(table())]


def test_a_record_has_its_line_and_fields(read):
    assert read(table())[1][:7] == (
        4,
        "2",
        "7",
        "Аренда серверов",
        "lis",
        datetime(2019, 4, 24, 11, 30, tzinfo=UTC),
        ROWS[1][5],
    )


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (b"2,7,t,lis", "has 4 cells"),
        (b"2,7,t,lis,,one, two", "has 7 cells"),
        (b"2,7,t,,,", "neither a text nor an author"),
        (b'2,7,t,lis,,"never closed', "quotation mark"),
        (b"2,7,t,lis,,caf\xe9", "not valid utf-8"),
        (b"2,7,t,lis,," + b"x" * 1_000_001, "longer than 1,000,000"),
    ],
    ids=range(6),
)
def test_a_bad_row_is_rejected_alone_with_its_line(read, row, reason):
    first, bad, *rest = read(
        HEADER.encode() + b"1,7,t,a,,first\n" + row + b'\n3,7,t,a,,third\n4,7,t,a,,"fourth"\n', encoding="utf-8"
    )
    assert (bad.line, [record.body for record in (first, *rest)]) == (3, ["first", "third", "fourth"])
    assert reason in bad.reason


def test_the_lines_of_a_broken_row_do_not_become_posts(read):
    records = read(HEADER + '1,7,t,a,2020-01-01,"19" racks\nS,1 CPU,2 GB,40 GB SSD,NL,$9"\n2,7,t,b,2020-01-02,next\n')
    assert [isinstance(record, Rejected) for record in records] == [True, True, False]


def test_a_bad_json_line_is_rejected_alone(read):
    records = read('{"id": 1, "text": "a"}\n{"id": 2, "te\n[1]\n{"id": 4, "text": {}}\n' + "[" * 100_000)
    assert [isinstance(record, Rejected) for record in records] == [False, True, True, True, True]


def test_what_no_database_can_hold_is_replaced(read):
    assert read('{"id": 1, "text": "a\\u0000b\\ud83d"}')[0].body == "a\ufffdb\ufffd"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not a text file"),
        (b"name,age\nlis,3\n", "no forum export"),
        (HEADER, "holds no posts"),
        (HEADER + "1,7,t,lis,,\n", "holds no posts"),
        ("author,text,text\na,b,c\n", "Two columns"),
        ("author,date,text\na,03/04/2019,b\n", "03/04/2019 on line 2 could be day first or month first"),
        ("author,date,text\na,03.04.2019,b\na,04/23/2019,b\n", "day first .* and the month first"),
        ("author,date,text\na,23/04/2019,b\na,04/23/2019,b\n", "day first .* and the month first"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_names_the_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_one_telling_date_settles_the_column(read):
    assert read("author,date,text\na,03/04/2019,b\na,04/23/2019,b\n")[0].date.month == 3
    assert read("author,date,text\na,03/04/2019,b\n", date_order="dmy")[0].date.month == 4


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.text('aя ",;\r\n\t\\', min_size=1).filter(str.strip), min_size=1, max_size=5), st.sampled_from(",;\t|")
)
def test_any_text_survives_being_written_as_csv(read, texts, delimiter):
    content = table([["a", text] for text in texts], "author,text", delimiter)
    assert [record.body for record in read(content, encoding="utf-8")] == texts


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text('a",\n\r', max_size=60))
def test_any_damage_gives_records_in_line_order(read, damage):
    lines = [record.line for record in read(f"author,text\na,b\n{damage}", encoding="utf-8")]
    assert lines == sorted(set(lines))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, "cp1251") for text in ["да", "ап тему", "аренда vps", "VPS 500 руб."]),
        ("café", "cp1252"),
        ("it’s €5", "cp1252"),
    ],
)
def test_a_word_or_two_is_decoded(read, text, encoding):
    assert read(f"author;body\nlis;{text}\n".encode(encoding))[0].body == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Привет", "koi8-r"),
        ("ПРОДАМ СЕРВЕР НЕДОРОГО", "cp1251"),
        ("VPS в NL", "cp1251"),
        ("VPS в NL", "koi8-r"),
        ("Ап", "cp866"),
    ],
)
def test_a_rare_encoding_is_not_taken_on_a_few_words(read, text, encoding):
    with pytest.raises(InputError, match=r"too few Russian letters.*--encoding"):
        read(f"author;body\nlis;{text}\n".encode(encoding))


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r"])
def test_russian_in_capitals_is_asked_about(read, encoding):
    text = "ПРОДАМ СЕРВЕР НЕДОРОГО, ПИШИТЕ В ЛИЧКУ, ОПЛАТА ЛЮБАЯ. " * 5
    with pytest.raises(InputError, match=f"{encoding} written in capitals.*--encoding"):
        read(content := f"author;body\nlis;{text}\n".encode(encoding))
    assert read(content, encoding=encoding)[0].body == text


@pytest.mark.parametrize(("true", "taken_for"), [("cp1251", "latin1"), ("utf-8", "latin1"), ("utf-8", "cp1251")])
def test_text_that_was_garbled_before_the_export_is_restored(read, true, taken_for):
    assert [one[1:] for one in read(table().encode(true).decode(taken_for))] == [one[1:] for one in read(table())]


@pytest.mark.parametrize("text", ["Größe, déjà vu à côté", "Её", "Рік і сім днів", "ÄÄÄÄÄÄ"])
def test_sound_text_is_not_taken_for_garbled(read, text):
    assert read(f"author;body\nlis;{text}\n")[0].body == text


@pytest.mark.parametrize("written", ["1700", "1700.0", "1,700", "1\xa0700", "1.700E+03", '="1700"'])
def test_an_id_is_the_same_however_a_spreadsheet_writes_it(read, written):
    assert read(table([[written, *ROWS[0][1:]]]))[0].post_id == "1700"


@pytest.mark.parametrize(("written", "author"), [("528290057.0", "528290057"), ("2.0", "2.0")])
def test_only_a_long_number_is_taken_for_a_users_id(read, written, author):
    assert read(table([[*ROWS[0][:3], written, *ROWS[0][4:]]]))[0].author == author


def test_a_dated_picture_without_a_name_is_a_post_but_an_empty_slot_is_not(read):
    posts = [{"user": "lis", "text": "VPS", "date": "2019-04-24"}]
    posts += [{"user": None, "text": "", "date": "2019-04-25"}, {"user": None, "text": "", "date": None}]
    records = read(json.dumps([{"title": "Серверы", "posts": posts}]))
    assert [isinstance(record, Rejected) for record in records] == [False, False, True]
