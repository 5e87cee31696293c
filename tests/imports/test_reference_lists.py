import gzip
import io
import zipfile
from datetime import date

import pytest

from dashboard.readers.containers import Given
from dashboard.watching.lists.files import read_files
from dashboard.watching.lists.listings import matches_of
from dashboard.watching.lists.loading import load_list, remove_list
from extraction.errors import InputError
from tests.samples import ADVERT

WALLET = "0x" + "ab12" * 10
SELLER = ADVERT | {"text": f"{ADVERT['text']}\nТестовый IP: 203.0.113.57, 2001:db8:1::7\nETH {WALLET}"}
DROP = "; Spamhaus DROP List 2024/03/05 - (c) 2024\n; Expires: Wed, 06 Mar 2024\n203.0.113.0/24 ; SBL000001\n"
ASN_DROP = '{"asn":64500,"rir":"ripencc","domain":"kedr.example","cc":"MD","asname":"KEDR-AS"}\n'
METADATA = '{"type":"metadata","timestamp":1709640000,"size":1,"records":1}\n'
IPTOASN = "203.0.112.0\t203.0.112.255\t0\tNone\tNot routed\n203.0.113.0\t203.0.113.255\t64500\tMD\tKEDR-AS\n"

_TAIL = f"Website www.kedr.example; Email Address Sales@kedr.example; alt. Digital Currency Address - ETH {WALLET}."
_REMARKS = "Tax ID No. 7700000000; see https://treasury.example/faq; ".ljust(1020 - len(_TAIL) - 2, "x") + f"; {_TAIL}"
_EMPTY = "-0- ," * 7
SDN_CSV = f'7,"NORTH LLC",-0- ,"CUBA",{_EMPTY}-0- \r\n9,"KEDR LLC",-0- ,"CYBER2",{_EMPTY}"{_REMARKS[:1000]}"\r\n\x1a'
SDN_COMMENTS = f'9,"{_REMARKS[1000:]}"\r\n'
_VALUES = {
    "Website": "www.kedr.example",
    "Email Address": "Sales@kedr.example",
    "Digital Currency Address - ETH": WALLET,
    "Registration Number": "700100200",
}
_IDS = "".join(
    f"<id><uid>1</uid><idType>{kind}</idType><idNumber>{one}</idNumber></id>" for kind, one in _VALUES.items()
)
SDN_XML = f"""<?xml version="1.0" standalone="yes"?>
<sdnList xmlns="urn:example"><publshInformation><Publish_Date>03/05/2024</Publish_Date></publshInformation>
<sdnEntry><uid>9</uid><lastName>KEDR LLC</lastName><idList>{_IDS}</idList>
<akaList><aka><uid>2</uid><lastName>CEDAR</lastName></aka></akaList></sdnEntry></sdnList>"""
_TYPES = "".join(f'<FeatureType ID="{number}">{kind}</FeatureType>' for number, kind in enumerate(_VALUES))
_FEATURES = "".join(
    f'<Feature FeatureTypeID="{number}"><FeatureVersion><VersionDetail>{one}</VersionDetail></FeatureVersion></Feature>'
    for number, one in enumerate(_VALUES.values())
)
_NAME = "<DocumentedName><DocumentedNamePart><NamePartValue>{}</NamePartValue></DocumentedNamePart></DocumentedName>"
ADVANCED_XML = f"""<?xml version="1.0" encoding="utf-8"?>
<Sanctions xmlns="urn:example"><DateOfIssue><Year>2024</Year><Month>3</Month><Day>5</Day></DateOfIssue>
<ReferenceValueSets><FeatureTypeValues>{_TYPES}</FeatureTypeValues></ReferenceValueSets>
<DistinctParties><DistinctParty FixedRef="9"><Profile><Identity><Alias Primary="false">{_NAME.format("CEDAR")}</Alias>
<Alias Primary="true">{_NAME.format("ООО КЕДР")}{_NAME.format("KEDR LLC")}</Alias></Identity>{_FEATURES}
</Profile></DistinctParty></DistinctParties></Sanctions>"""


@pytest.fixture
def files(tmp_path):
    def write(contents):
        for name, content in contents.items():
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return [Given(tmp_path / name, name) for name in contents]

    return write


@pytest.fixture
def load(case, owner, files):
    return lambda contents, **more: load_list(case, owner, files(contents), **more)


def zipped(contents):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return packed.getvalue()


def listings(case):
    return [(one.identifier.value, one.own, one.how, one.entry) for one in matches_of(case.providers.get())]


@pytest.mark.parametrize(
    ("contents", "day"),
    [
        ({"sdn_comments.csv": SDN_COMMENTS, "sdn.csv": SDN_CSV}, None),
        ({"SDN.XML": SDN_XML}, date(2024, 3, 5)),
        ({"a.zip": zipped({"SDN_ADVANCED.XML": ADVANCED_XML})}, date(2024, 3, 5)),
    ],
    ids=["csv", "xml", "advanced"],
)
def test_every_form_of_the_sdn_list_gives_the_same_entries(files, contents, day):
    reading = read_files(files(contents))
    assert (reading.name, reading.date, reading.unread, reading.remarks) == ("OFAC SDN", day, 0, [])
    assert [entry[1:] for entry in reading.entries] == [
        (value, "KEDR LLC (entry 9)") for value in ("kedr.example", "sales@kedr.example", WALLET)
    ]


@pytest.mark.parametrize(
    ("website", "listed"),
    [
        ("www.facebook.com", []),
        ("https://www.facebook.com/", []),
        ("https://www.facebook.com/kedr", ["https://www.facebook.com/kedr"]),
        ("https://www.kedr.example/", ["kedr.example"]),
    ],
)
def test_a_sanctioned_party_does_not_bring_a_whole_public_host_onto_the_list(files, website, listed):
    reading = read_files(files({"SDN.XML": SDN_XML.replace("www.kedr.example", website)}))
    assert [entry.listed for entry in reading.entries] == [*listed, "sales@kedr.example", WALLET]


def test_remarks_that_are_cut_short_are_reported(files):
    reading = read_files(files({"sdn.csv": SDN_CSV}))
    assert len(reading.entries) == 2
    assert "sdn_comments.csv" in reading.remarks[0]


@pytest.mark.parametrize(
    ("content", "entries", "day"),
    [
        (DROP, [("203.0.113.0/24", "SBL000001")], date(2024, 3, 5)),
        ('{"cidr":"2001:db8::/32","sblid":"SBL2"}\n' + METADATA, [("2001:db8::/32", "SBL2")], date(2024, 3, 5)),
        (ASN_DROP + METADATA, [("AS64500", "KEDR-AS")], date(2024, 3, 5)),
        ("# Last updated: 2024-03-05\n0.0.0.0 bad.example\n", [("bad.example", "")], date(2024, 3, 5)),
        ("bad[.]example,Kedr group\n192.0.2.1\n", [("bad.example", "Kedr group"), ("192.0.2.1", "")], None),
        ("source;Name;ICQ\nreport.example;Kedr;700100200\n", [("700100200", "Kedr")], None),
        ('# "id","ioc_value","ioc_type"\n"1", "192.0.2.1:443", "ip:port"\n', [("192.0.2.1", "")], None),
    ],
)
def test_it_reads_lists_with_their_names_and_dates(files, content, entries, day):
    reading = read_files(files({"list.txt": content}))
    assert ([entry[1:] for entry in reading.entries], reading.date) == (entries, day)


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ({"a.txt": ""}, "empty"),
        ({"a.txt": "kedr\n700100200"}, "column header"),
        ({"sdn_comments.csv": SDN_COMMENTS}, "only continues"),
        ({"a.xml": SDN_XML[:-30]}, "cut short"),
        ({"a.txt": "<html>Too many requests, see a.example</html>"}, "HTML"),
        ({"a.gz": gzip.compress(DROP.encode())[:-12]}, "cut short"),
        ({"a.txt": DROP, "b.tsv": IPTOASN}, "one by one"),
    ],
)
def test_it_names_what_is_wrong_with_a_file(files, contents, cause):
    with pytest.raises(InputError, match=cause):
        read_files(files(contents))


def test_a_list_matches_what_came_before_and_after_it_and_keeps_mentions_apart(case, ingest, load):
    ingest(SELLER)
    load({"drop.txt": DROP})
    ingest(SELLER, ADVERT | {"text": "[quote=x]меня сканирует 203.0.113.99[/quote]это не наш"})
    assert listings(case) == [
        ("203.0.113.57", True, "lies within 203.0.113.0/24", "SBL000001"),
        ("203.0.113.99", False, "lies within 203.0.113.0/24", "SBL000001"),
    ]


def test_a_list_is_replaced_or_removed_and_a_bad_file_replaces_nothing(case, owner, ingest, load):
    ingest(SELLER)
    old = load({"drop.txt": DROP}, name="Ours")
    for contents in ({"copy.txt": DROP}, {"b.txt": "nothing"}):
        with pytest.raises(InputError):
            load(contents, replacing=old if "b.txt" in contents else None)
    new = load({"c.txt": WALLET}, replacing=old, date=date(2024, 4, 1))
    assert [(one.identifier.value, one.list_name, one.list_date) for one in matches_of(case.providers.get())] == [
        (WALLET, "Ours", date(2024, 4, 1))
    ]
    remove_list(new, owner)
    assert listings(case) == []


def test_every_routing_table_names_the_network(case, owner, ingest, load):
    ingest(SELLER)
    header = "network,autonomous_system_number,autonomous_system_organization\n"
    geolite = {"v4.csv": f'{header}203.0.113.0/26,64500,"Kedr, LLC"', "v6.csv": f"{header}2001:db8::/32,64501,Six"}
    tables = [
        ({"ip2asn.tsv.gz": gzip.compress(IPTOASN.encode())}, None, [("AS64500", "KEDR-AS (MD)")]),
        ({"u32.tsv": "3405803776\t3405804031\t64500\tMD\tKEDR-AS"}, None, [("AS64500", "KEDR-AS (MD)")]),
        (
            {"GeoLite2-ASN-CSV_20240305.zip": zipped(geolite | {"LICENSE.txt": "See maxmind.example"})},
            date(2024, 3, 5),
            [("AS64501", "Six"), ("AS64500", "Kedr, LLC")],
        ),
        (
            {"rv2-20240305-1200.pfx2as": "203.0.0.0\t16\t64499\n203.0.113.0\t24\t64500_64502\n"},
            date(2024, 3, 5),
            [("AS64500", ""), ("AS64502", "")],
        ),
    ]
    for contents, day, networks in tables:
        table = load(contents)
        assert (table.is_routing, table.date, table.remarks) == (True, day, [])
        assert [(how.split()[-1], name) for _, _, how, name in listings(case)] == networks
        remove_list(table, owner)


def test_an_address_is_on_asn_drop_for_as_long_as_a_routing_table_says_so(case, owner, ingest, load):
    ingest(SELLER)
    load({"asndrop.json": ASN_DROP})
    table = load({"ip2asn.tsv": IPTOASN})
    assert listings(case)[0] == ("203.0.113.57", True, "is announced by AS64500", "KEDR-AS")
    remove_list(table, owner)
    assert listings(case) == []
