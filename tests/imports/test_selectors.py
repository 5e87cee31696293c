import pytest
from openpyxl import Workbook

from dashboard.readers.containers import Given
from dashboard.watching.checking import check_selectors, read_list
from dashboard.watching.results import result_rows
from tests.samples import ADVERT

WALLET = "0x" + "ab12" * 10
TOX_KEY = "AB" * 32
TOX = f"{TOX_KEY}0000000A000A"
POSTS = [
    ADVERT | {"text": f"{ADVERT['text']}\nТест: 203.0.113.57, 2001:db8:1::7\nTelegram: @kedr_desk\nETH {WALLET}"},
    ADVERT | {"author": "Сова", "text": "[quote=kedr]ICQ: 700-100-200[/quote]стукнул"},
    {"thread_id": 2, "text": "see https://Panel.Iney.example/login/ and 198.51.100.0/24, also notkedr.example"},
]
CASES = {
    "kedr.example": ["sales@kedr.example"],
    "hxxps://www.KEDR[.]example/": ["sales@kedr.example"],
    "*.iney.example": ["https://panel.iney.example/login/"],
    "http://panel.iney.example/login": ["https://panel.iney.example/login/"],
    "http://panel.iney.example/log": [],
    "mail.kedr.example": [],
    "edr.example": [],
    "Sales [at] kedr.example": ["sales@kedr.example"],
    "ales@kedr.example": [],
    TOX: [TOX],
    TOX_KEY.lower(): [TOX],
    "CD" * 32: [],
    "700 100 200": ["700100200"],
    "70010020": [],
    "t.me/Kedr_Desk": ["kedr_desk"],
    "kedr_desk": ["kedr_desk"],
    "kedr_des": [],
    WALLET.upper().replace("X", "x"): [WALLET],
    "203.0.113.0/26": ["203.0.113.57"],
    "203.0.113.64/26": [],
    "203.0.113.50 - 203.0.113.57": ["203.0.113.57"],
    "203.0.113.58-203.0.113.99": [],
    "203.000.113.057": ["203.0.113.57"],
    "203.0.113.5": [],
    "198.51.100[.]9": ["198.51.100.0/24"],
    "198.51.100.128/25": ["198.51.100.0/24"],
    "198.51.0.0/16": ["198.51.100.0/24"],
    "2001:DB8::/32": ["2001:db8:1::7"],
    "2001:0db8:0001:0:0:0:0:7": ["2001:db8:1::7"],
    "2001:db8:2::/48": [],
    # The same first 32 bits as the IPv4 address.
    "cb00:7139::/32": [],
}


def found(case, written):
    check = check_selectors(case, read_list(written))
    assert not check.not_understood, written
    ids = [one.identifier for hit in check.hits for one in hit.found]
    return [identifier.value for identifier in case.identifiers.filter(pk__in=ids)]


def test_it_matches_any_spelling_and_never_a_substring(case, ingest):
    ingest(*POSTS, {"thread_id": 3, "text": f"Tox: {TOX}"})
    assert {written: found(case, written) for written in CASES} == CASES


def test_it_tells_owners_from_repeaters_and_misses_from_nonsense(case, ingest):
    ingest(*POSTS)
    selectors = read_list("iney.example\nICQ 700100200\nСОВА\nnobody\n999.1.1.1\n7.00101E+08\nwhat is all this about")
    rows = list(result_rows(check_selectors(case, selectors)))[1:]
    assert [(row[0], row[2], row[6]) for row in rows] == [
        ("ICQ 700100200", "owner", "kedr"),
        ("ICQ 700100200", "only repeats it", "Сова"),
        ("СОВА", "account of that name", "Сова"),
        ("iney.example", "only repeats it", "lis"),
        ("nobody", "not found", ""),
        ("999.1.1.1", "not understood", ""),
        ("7.00101E+08", "not understood", ""),
        ("what is all this about", "not understood", ""),
    ]


def test_it_finds_nothing_in_another_case(case, owner, ingest):
    ingest(*POSTS)
    other = owner.owned_cases.create(name="Other")
    assert not check_selectors(other, read_list("kedr\nkedr.example\n198.51.100.9")).hits


def test_it_reads_a_workbook_with_a_title_numbers_and_several_sheets(tmp_path):
    book = Workbook()
    for row in (["Request 12"], [], ["No", "ICQ", "Comment"], [1, 700100200, "from the seized phone"]):
        book.active.append(row)
    book.create_sheet().append(["kedr.example"])
    book.save(tmp_path / "a.xlsx")
    selectors = read_list(files=[Given(tmp_path / "a.xlsx", "a.xlsx")])
    assert [(one.kind, one.value) for one in selectors] == [("icq", "700100200"), ("domain", "kedr.example")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_it_reads_a_table_as_excel_saves_it(tmp_path, encoding):
    text = "Тип;Значение;Примечание\r\ntelegram;kedr_desk;из переписки\r\nник;Северная Сова;давний клиент\r\n"
    (tmp_path / "a.csv").write_bytes(text.encode(encoding))
    selectors = read_list(files=[Given(tmp_path / "a.csv", "a.csv")])
    assert [(one.kind, one.value) for one in selectors] == [("telegram", "kedr_desk"), ("nickname", "северная сова")]
