import csv
import io

import openpyxl
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from dashboard import spreadsheets
from dashboard.spreadsheets import csv_lines, write_workbook

RISKY = ["+12025550142", "@example_desk", "=2+2", "-1+1", " =2+2", "\t=2+2", "007", "4000123412341234"]


def read_csv(rows):
    return list(csv.reader(io.StringIO("".join(csv_lines(rows)).removeprefix("\ufeff"), newline="")))


def workbook(*rows):
    file = io.BytesIO()
    write_workbook({"Sheet": [["heading"], *rows]}, file)
    return io.BytesIO(file.getvalue())


def test_a_csv_keeps_text_as_text_and_numbers_as_numbers():
    assert read_csv([RISKY, [-5, "Северная Стойка"]]) == [[f"'{cell}" for cell in RISKY], ["-5", "Северная Стойка"]]


def test_a_csv_tells_excel_its_encoding_once():
    assert "".join(csv_lines([["Северная Стойка"], ["a;=2+2"]])) == '\ufeff"Северная Стойка"\r\n"a;=2+2"\r\n'


@given(st.lists(st.text(), min_size=1, max_size=4))
def test_no_text_becomes_a_formula_or_another_cell(cells):
    [row] = read_csv([cells])
    assert len(row) == len(cells)
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in row)


def test_a_workbook_holds_the_exact_text():
    texts = [*RISKY, "Северная Стойка", "#N/A"]
    [_, row] = openpyxl.load_workbook(workbook([*texts, 35.5])).active.rows
    assert [(cell.value, cell.data_type) for cell in row] == [*((text, "s") for text in texts), (35.5, "n")]


def test_a_workbook_survives_control_characters_escapes_and_long_cells():
    file = workbook(["a\x00\x1bb\ufffe", "_x0041_", "😀" * 20_000])
    controls, escape, long = CalamineWorkbook.from_filelike(file).get_sheet_by_index(0).to_python()[1]
    assert (controls, escape) == ("a��b�", "_x0041_")
    assert long.endswith("😀 […cut]") and 65_000 < len(long.encode("utf-16-le")) <= 2 * 32_767


def test_rows_past_the_end_of_a_sheet_go_on_in_the_next(monkeypatch):
    monkeypatch.setattr(spreadsheets, "_MOST_ROWS", 3)
    book = openpyxl.load_workbook(workbook([1], [2], [3], [4]))
    assert {sheet.title: [row[0] for row in sheet.values] for sheet in book} == {
        "Sheet": ["heading", 1, 2],
        "Sheet 2": ["heading", 3, 4],
    }
