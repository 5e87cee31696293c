"""What phpMyAdmin, mysqldump, scrapers and spreadsheets write besides SQL and plain tables."""

import csv
import json
from xml.sax.saxutils import escape

import pytest

from dashboard.readers.records import Rejected
from extraction.errors import InputError
from tests.readers.forum_databases import mysqldump, phpbb
from tests.readers.table_files import HEADER, ROWS, opened, posts, table


def rows_of(tables):
    for name, (columns, *rows) in tables.items():
        yield name, [dict(zip(columns.split(), map(str, row), strict=True)) for row in rows]


def phpmyadmin_json(tables):
    parts = [{"type": "header", "version": "5.2.1"}, {"type": "database", "name": "board"}]
    parts += [{"type": "table", "name": name, "database": "board", "data": rows} for name, rows in rows_of(tables)]
    return "[\n" + ",\n".join(map(json.dumps, parts)) + "\n]"


def cells(tag, row):
    return "".join(f'<{tag} name="{name}">{escape(value)}</{tag}>' for name, value in row.items())


def phpmyadmin_xml(tables):
    data = (f'<table name="{name}">{cells("column", row)}</table>\n' for name, rows in rows_of(tables) for row in rows)
    return f"""<?xml version="1.0" encoding="utf-8"?>\n<!--\n- phpMyAdmin XML Dump\n-->
    <pma_xml_export version="1.0" xmlns:pma="urn:example"><pma:structure_schemas><pma:database name="board">
    <pma:table name="phpbb_posts">CREATE TABLE x</pma:table></pma:database></pma:structure_schemas>
    <database name="board">{"".join(data)}</database></pma_xml_export>"""


def mysqldump_xml(tables):
    data = "".join(
        f'<table_structure name="{name}"><field Field="id"/></table_structure><table_data name="{name}">'
        + "".join(f"<row>{cells('field', row)}</row>\n" for row in rows)
        + "</table_data>"
        for name, rows in rows_of(tables)
    )
    return f'<?xml version="1.0"?>\n<mysqldump><database name="board">{data}</database></mysqldump>'


TOOLS = [phpmyadmin_json, phpmyadmin_xml, mysqldump_xml]


@pytest.mark.parametrize("more", [0, 3000])
@pytest.mark.parametrize("tool", TOOLS)
def test_a_database_reads_as_its_dump_does(tmp_path, tool, more):
    tables = phpbb(text="Серверы\x1b в Риге & <b>Осло</b>")
    tables["phpbb_posts"] += tuple((100 + at, 7, 3, 1600000200, 1, "", "", "up " * 30, "") for at in range(more))
    dump, other = opened(tmp_path, mysqldump(tables)), opened(tmp_path, tool(tables))
    assert (other.rows, other.site) == (dump.rows, "Night Market")
    assert other.description.startswith("phpBB")


@pytest.mark.parametrize("tool", TOOLS)
def test_a_cut_database_keeps_its_whole_rows_and_shows_no_password(tmp_path, tool):
    written = tool(phpbb())
    *found, fault = opened(tmp_path, written[: written.rindex("vendor@")]).rows
    assert [row.author for row in found] == ["Boreal", "user 3"]
    assert ("cut short" in fault.reason, fault.excerpt) == (True, "")


def test_the_tables_of_an_old_phpmyadmin_are_not_taken_for_posts(tmp_path):
    written = "/**\n Export to JSON plugin for PHPMyAdmin\n */\n"
    written += "".join(f"\n// board.{name}\n\n{json.dumps(rows)}" for name, rows in rows_of(phpbb()))
    with pytest.raises(InputError, match="old phpMyAdmin"):
        opened(tmp_path, written)


def elements(names, row):
    return "".join(f"<{name}>{escape(value)}</{name}>" for name, value in zip(names, row, strict=True))


FLAT = "".join(f"<post>{elements(HEADER, row)}</post>\n" for row in ROWS)
NESTED = "".join(f'<post id="{row[0]}">{elements(HEADER[3:], row[3:])}</post>' for row in ROWS)
SIGNED = "".join(f'<post id="{row[0]}" author="{row[3]}" date="{row[4]}"><![CDATA[{row[5]}]]></post>' for row in ROWS)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "utf-16"])
@pytest.mark.parametrize(
    "written",
    [
        f"<posts>{FLAT}</posts>",
        f'<?xml version="1.0" encoding="windows-1251"?><export><posts>{FLAT}</posts></export>',
        f'<forum><thread id="7"><title>Аренда серверов</title><posts>{NESTED}</posts></thread></forum>',
        f'<forum><thread id="7" title="Аренда серверов">{SIGNED}</thread></forum>',
        f'<thread id="7"><title>Аренда серверов</title>{NESTED}</thread>',
        "<resultset>"
        + "".join(f"<row>{cells('field', dict(zip(HEADER, row, strict=True)))}</row>" for row in ROWS)
        + "</resultset>",
    ],
    ids=["flat", "wrapped", "nested", "attributes", "one thread", "query"],
)
def test_repeated_elements_are_posts(tmp_path, written, encoding):
    assert posts(opened(tmp_path, written.encode(encoding))) == ROWS


def test_markup_within_an_element_stays_in_its_text(tmp_path):
    text = '<blockquote>theirs</blockquote>See <a href="https://kedr.example/">our plans</a>'
    written = f'<posts><post><author id="3">enot</author><body>{text}</body></post></posts>'
    assert posts(opened(tmp_path, written), "author", "text") == [["enot", text]]


def test_damaged_xml_is_read_up_to_the_damage(tmp_path):
    contents = opened(tmp_path, f"<posts>{FLAT}<post><text>R&D</text></post></posts>")
    assert posts(contents) == ROWS
    assert isinstance(contents.rows[-1], Rejected) and "line 5" in contents.rows[-1].reason


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (f'<?xml version="1.0"?><!DOCTYPE posts [<!ENTITY a "b">]><posts>{FLAT}</posts>', "DOCTYPE"),
        (f'<!DOCTYPE posts SYSTEM "posts.dtd"><posts>{FLAT}</posts>', "DOCTYPE"),
        ("<posts>" + "<post>" * 300, "nested more than"),
        ('<?xml version="1.0"?><Workbook xmlns="urn:example"></Workbook>', "Save it as XLSX"),
        ("<strings><item><text>Press the button to go on</text></item></strings>", "no forum export"),
    ],
)
def test_xml_that_is_not_read_says_why(tmp_path, written, cause):
    with pytest.raises(InputError, match=cause):
        opened(tmp_path, written)


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(("separator", "wrong"), [(",", ";"), (";", ","), ("\t", ";"), (",", "\t")])
def test_a_table_that_a_spreadsheet_opened_wrongly_and_saved_is_restored(tmp_path, separator, wrong, quoting):
    lines = [line.split(wrong) for line in table(delimiter=separator, quoting=quoting).splitlines()]
    widest = max(map(len, lines))
    contents = opened(tmp_path, table([cells + [""] * (widest - len(cells)) for cells in lines], delimiter=wrong))
    # At the end of a line, the spreadsheet's separator cannot be told from its filling.
    assert posts(contents) == [[cell.replace(f"{wrong}\n", "\n") for cell in row] for row in ROWS]
    assert "saved again" in contents.description


def test_rows_that_are_each_one_quoted_cell_are_restored(tmp_path):
    assert posts(opened(tmp_path, table([[table([row]).rstrip()] for row in (HEADER, *ROWS)]))) == ROWS


def test_a_line_of_a_text_may_begin_with_a_quotation_mark(tmp_path):
    row = [*ROWS[0][:5], 'Plans;\n"Mini"; "Maxi"\n']
    assert posts(opened(tmp_path, table([HEADER, row]))) == [row]


def test_flat_xml_makes_up_no_thread(tmp_path):
    written = "".join(f"<post>{elements(HEADER[3:], row[3:])}</post>" for row in ROWS)
    assert posts(opened(tmp_path, f"<posts>{written}</posts>"), "thread_id") == [[""]] * 3


def test_a_name_may_lie_in_the_profile_of_a_user(tmp_path):
    written = [{"user": {"id": 30, "profile": {"displayName": row[3]}}, "text": row[5]} for row in ROWS]
    assert posts(opened(tmp_path, written), "author") == [[row[3]] for row in ROWS]


def test_flarums_posts_are_joined_to_what_its_answer_includes(tmp_path):
    def post(row):
        related = {"user": {"data": {"type": "users", "id": str(len(row[3]))}}, "discussion": {"data": thread}}
        attributes = {"createdAt": row[4], "contentHtml": row[5]}
        return {"type": "posts", "id": row[0], "attributes": attributes, "relationships": related}

    thread = {"type": "discussions", "id": "7"}
    included = [{"type": "users", "id": str(len(row[3])), "attributes": {"username": row[3]}} for row in ROWS]
    included.append(thread | {"attributes": {"title": ROWS[0][2]}})
    assert posts(opened(tmp_path, {"data": [*map(post, ROWS)], "included": included})) == ROWS


def test_discords_server_is_the_site(tmp_path):
    messages = [{"id": row[0], "timestamp": row[4], "content": row[5], "author": {"name": row[3]}} for row in ROWS]
    assert opened(tmp_path, {"guild": {"name": "Night Market"}, "messages": messages}).site == "Night Market"


def test_a_reddit_comment_takes_its_thread_from_its_address(tmp_path):
    rows = [[row[0], f"https://www.reddit.com/r/vps/comments/m4abc/x/{row[0]}/", "vps", row[5]] for row in ROWS]
    assert (
        posts(opened(tmp_path, table([["id", "permalink", "subreddit", "body"], *rows])), "thread_id")
        == [["m4abc"]] * 3
    )


@pytest.mark.parametrize("line", ["[14.03.2021, 09:15:00] enot: {}", "3/14/21, 9:15 AM - enot: {}", "====\nGuild: {}"])
def test_a_chat_as_plain_text_is_not_taken_for_a_table(tmp_path, line):
    with pytest.raises(InputError, match="chat as plain text"):
        opened(tmp_path, f"{line.format(ROWS[1][5])}\n" * 20)
