import io
import zipfile
from datetime import datetime

import openpyxl
import pyarrow as pa
import pytest
import xlwt
from odf import opendocument
from odf import table as odf_table
from odf import text as odf_text
from pyarrow import parquet

from dashboard.readers.tables import workbooks
from extraction.errors import InputError
from tests.readers.table_files import HEADER, ROWS, opened, posts

TYPED = [[int(row[0]), float(row[1]), row[2], row[3], datetime.fromisoformat(row[4]), row[5]] for row in ROWS]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def xls():
    book = xlwt.Workbook()
    sheet, dated = book.add_sheet("posts"), xlwt.easyxf(num_format_str="DD.MM.YYYY HH:MM")
    for line, row in enumerate([HEADER, *TYPED]):
        for column, cell in enumerate(row):
            sheet.write(line, column, cell, *[dated][: isinstance(cell, datetime)])
    return saved(book)


def ods():
    book, sheet = opendocument.OpenDocumentSpreadsheet(), odf_table.Table(name="posts")
    for row in [HEADER, *ROWS]:
        sheet.addElement(cells := odf_table.TableRow())
        for value in row:
            cells.addElement(cell := odf_table.TableCell(valuetype="string"))
            for line in value.split("\n"):
                cell.addElement(odf_text.P(text=line))
    book.spreadsheet.addElement(sheet)
    return saved(book)


def as_parquet():
    columns = dict(zip(HEADER, zip(*TYPED, strict=True), strict=True))
    columns |= {"date": pa.array(columns["date"], pa.timestamp("ns")), "thread_id": [7] * 3}
    file = io.BytesIO()
    parquet.write_table(pa.table(columns), file, row_group_size=2)
    return file.getvalue()


FILES = {
    "xlsx": lambda: saved(xlsx(posts=[["Выгрузка форума"], [], *([None, *row] for row in [HEADER, *TYPED])])),
    "xls": xls,
    "ods": ods,
    "parquet": as_parquet,
}


@pytest.mark.parametrize("kind", FILES)
def test_each_kind_gives_the_same_posts(tmp_path, kind):
    contents = opened(tmp_path, FILES[kind]())
    assert (posts(contents), contents.description.lower().split()[0]) == (ROWS, kind)


@pytest.mark.parametrize("kind", ["xlsx", "xls", "parquet"])
def test_half_a_file_names_the_cause(tmp_path, kind):
    with pytest.raises(InputError, match="damaged"):
        opened(tmp_path, FILES[kind]()[:900])


def test_every_sheet_of_posts_is_read_and_the_others_are_named(tmp_path):
    book = xlsx(users=[["name", "age"], ["lis", 3]], april=[HEADER, *TYPED[:2]], may=[HEADER[::-1], TYPED[2][::-1]])
    contents = opened(tmp_path, saved(book))
    assert posts(contents) == ROWS
    assert [row.line for row in contents.rows] == [2, 3, 5, 6]
    assert contents.rows[-1].reason == "The sheet 'users' holds no posts."


def test_a_cells_link_and_merged_cells_are_kept(tmp_path):
    book = xlsx(posts=[["title", "author", "text"], ["Servers", "lis", "order here"], [None, "kedr", "thanks"]])
    book["posts"]["C2"].hyperlink = "https://order.example.com/"
    book["posts"]["B2"].hyperlink = "https://forum.example/u/lis"
    book["posts"].merge_cells("A2:A3")
    assert posts(opened(tmp_path, saved(book)), "thread_title", "author", "text") == [
        ["Servers", "lis", '[url="https://order.example.com/"]order here[/url]'],
        ["Servers", "kedr", "thanks"],
    ]


def test_a_cell_in_the_far_corner_is_refused(tmp_path):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(xlsx(posts=[HEADER, *ROWS])))) as book, zipfile.ZipFile(file, "w") as changed:
        for name in book.namelist():
            corner = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
            changed.writestr(name, book.read(name).replace(b"</sheetData>", corner))
    with pytest.raises(InputError, match="far outside its table"):
        opened(tmp_path, file.getvalue())


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(workbooks, "LARGEST_UNPACKED", 1000)
    with pytest.raises(InputError, match="unpacks to more than"):
        opened(tmp_path, FILES["xlsx"]())
