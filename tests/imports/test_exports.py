import csv
import io
import json
import re

import openpyxl
import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from stix2validator import ValidationOptions, validate_string

from dashboard import audit
from dashboard.correcting.corrections import Change, correct
from dashboard.exports.formats import write_export
from dashboard.exports.misp import _typed
from dashboard.exports.observables import observable, observable_of
from dashboard.linking.decisions import decide, mark_common
from dashboard.models import ExportSeed, Identifier, Link
from dashboard.notes import add_note
from extraction.errors import InputError
from tests.exported import export_case
from tests.samples import ADVERT

NORTH = ADVERT | {"author": "Северная Стойка"}
FORMULA = {
    "author": "=2+2",
    "thread_id": 2,
    "thread_title": "Cheap VPS hosting in Germany",
    "text": "We offer VPS hosting in Germany from $5 a month. Order now!\nForbidden:\n- spam\n- phishing\n"
    "Phone: +12025550142\nTelegram: @example_desk\nSite: https://plain.example/заказ",
}
TWIN = ADVERT | {"author": "iney", "thread_id": 3}


@pytest.fixture
def upload(ingest):
    return ingest(NORTH, FORMULA, TWIN)


@pytest.fixture
def export(case, owner, upload):
    def run(format, name=None, **options):
        file = io.BytesIO()
        write_export(case, owner, format, file, name and case.providers.get(accounts__name=name), **options)
        return file.getvalue()

    return run


def of_type(bundle, kind):
    return [one for one in json.loads(bundle)["objects"] if one["type"] == kind]


def link_twins(case, owner, status):
    decide(*case.accounts.filter(name__in=[NORTH["author"], "iney"]), owner, status, "Same Jabber, same typos")


def test_json_has_the_exact_values_and_the_links(case, export):
    exported = json.loads(export("json"))
    assert exported == export_case(case)
    assert exported["providers"][0]["name"] == "=2+2"
    assert {"+12025550142", "example_desk"} < {one["value"] for one in exported["providers"][0]["identifiers"]}
    assert [(link["strength"], link["status"]) for link in exported["links"]] == [("strong", "suggested")]


def test_a_csv_shows_phones_handles_and_formulas_as_text(export, upload):
    written = export("csv")
    assert written.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(written.decode("utf-8-sig"))))
    assert {row["Provider"] for row in rows} == {"'=2+2", "iney", "Северная Стойка"}
    [phone] = [row for row in rows if row["Attribute"] == "Phone"]
    assert (phone["Value"], phone["Quote"]) == ("'+12025550142", "Phone: +12025550142")
    assert (phone["Post"], phone["File SHA-256"], phone["Confirmed by"]) == ("2", upload.sha256, "")


def test_a_workbook_has_every_table_and_no_formula(export):
    book = openpyxl.load_workbook(io.BytesIO(export("xlsx")))
    assert book.sheetnames == ["Providers", "Values", "Links", "Notes", "Uploads"]
    cells = {cell.value: cell.data_type for sheet in book for row in sheet for cell in row}
    assert [cells[value] for value in ("=2+2", "+12025550142", "Северная Стойка", 35)] == ["s", "s", "s", "n"]
    assert "f" not in cells.values()


def test_stix_passes_the_official_validator(export):
    # Its one remark would be that Telegram and the like are not in the open list of account types.
    options = ValidationOptions(version="2.1", strict=True, enforce_refs=True, disabled="account-type")
    result = validate_string(export("stix").decode(), options)
    assert (result.is_valid, result.errors, result.warnings) == (True, [], [])


def test_stix_calls_only_a_bulletproof_seller_a_threat_actor(export):
    bundle = export("stix")
    assert {one["name"] for one in of_type(bundle, "threat-actor")} == {"Северная Стойка", "iney"}
    assert "“Абузоустойчивые VPS" in of_type(bundle, "threat-actor")[0]["description"]
    assert "=2+2" in {one["name"] for one in of_type(bundle, "identity")}
    assert not of_type(bundle, "indicator")


def test_an_observable_has_the_id_that_other_tools_give_it():
    assert observable("ipv4-addr", value="198.51.100.3")["id"] == "ipv4-addr--28bb3599-77cd-5a82-a950-b5bc3caf07c4"


@pytest.mark.parametrize(
    ("kind", "value", "stix", "misp"),
    [
        ("jabber", "a@jab.example", "user-account", ("Social network", "jabber-id", "a@jab.example")),
        ("email", "a@mail.example", "email-addr", ("Social network", "email", "a@mail.example")),
        ("telegram", "desk", "user-account", ("Social network", "text", "telegram:desk")),
        ("cidr", "2001:db8::/32", "ipv6-addr", ("Network activity", "ip-dst", "2001:db8::/32")),
        ("asn", "AS64500", "autonomous-system", ("Network activity", "AS", "64500")),
        ("url", "a.example/я?u=ftp://b", "url", ("Network activity", "url", "http://a.example/%D1%8F?u=ftp://b")),
        ("wallet", "bc1qexample", "user-account", ("Financial fraud", "btc", "bc1qexample")),
        ("wallet", "Z123456789012", "user-account", ("Financial fraud", "text", "Z123456789012")),
    ],
)
def test_each_kind_has_its_type(kind, value, stix, misp):
    identifier = Identifier(kind=kind, value=value)
    assert (observable_of(identifier)["type"], _typed(identifier)) == (stix, misp)


def test_misp_names_a_shared_value_once_and_raises_no_alarm(export):
    event = json.loads(export("misp"))["Event"]
    [jabber] = [one for one in event["Attribute"] if one["type"] == "jabber-id"]
    assert "iney gives it" in jabber["comment"] and "Северная Стойка gives it" in jabber["comment"]
    assert (event["published"], event["distribution"]) == (False, "0")
    assert not any(one["to_ids"] for one in event["Attribute"])
    assert len({one["uuid"] for one in event["Attribute"]}) == len(event["Attribute"])


@pytest.mark.parametrize("format", ["stix", "misp"])
def test_ids_outlast_uploads_and_differ_between_cases(case, export, ingest, format):
    def ids():
        return set(re.findall(r"\w{8}-\w{4}-4\w{3}-\w{4}-\w{12}", export(format).decode()))

    first = ids()
    assert export(format) == export(format)
    ingest(ADVERT | {"author": "later", "thread_id": 9, "post_id": 9})
    ExportSeed.objects.all().delete()  # as on another machine that imports the same files
    assert first < ids()
    ExportSeed.objects.all().delete()
    case.name = "Another"
    assert first & ids() <= {"f88d31f6-486f-44da-b317-01333bde0b82"}  # TLP:AMBER


@pytest.mark.parametrize("format", ["stix", "misp"])
def test_what_is_shared_holds_no_notes_and_no_rejected_links(case, owner, export, format):
    add_note(case.accounts.get(name="iney"), owner, "Our source says so")
    assert b"No person has confirmed it" in export(format)
    link_twins(case, owner, Link.Status.REJECTED)
    assert not re.search(rb"Our source|behind both|same typos", export(format))


def test_marking_a_value_as_common_dates_the_next_export_later(case, owner, export):
    before = of_type(export("stix"), "grouping")[0]["modified"]
    mark_common(case, owner, "icq:700100200", True)
    assert of_type(export("stix"), "grouping")[0]["modified"] > before


def test_one_providers_export_names_only_the_uploads_behind_its_posts(export, ingest, upload):
    other = ingest({"author": "informant", "text": "Hello"}, source="secret")
    assert other.sha256 in export("csv", table="uploads").decode()
    table = export("csv", "iney", table="uploads").decode()
    assert upload.sha256 in table and "secret" not in table


def test_a_dossier_gives_each_claim_its_evidence(case, owner, export, upload):
    post = case.posts.get(account__name="=2+2")
    start = post.text.index("phishing")
    correct(case, owner, [Change(post, "body", start, start + 8, "content", stance="forbidden")], "Marked")
    rows = re.findall(r"<tr>.*?</tr>", page := export("dossier", "=2+2").decode(), re.DOTALL)
    [phishing] = [row for row in rows if "Forbidden: … - <b>phishing</b>" in row and "Forbids abuse" not in row]
    for fact in ("Post 2", "2020-01-01", upload.name, upload.sha256, "Confirmed by owner", post.model.version):
        assert fact in phishing
    assert "Not confirmed" in next(row for row in rows if "+12025550142" in row)
    assert "A person has confirmed 1 of" in page


def test_a_dossier_tells_a_suggestion_from_a_merge(case, owner, export):
    assert "Only suggested (strong), not confirmed" in export("dossier", "iney").decode()
    link_twins(case, owner, Link.Status.MERGED)
    page = export("dossier", "iney").decode()
    assert "Merged by a person" in page and "owner: merged. Same Jabber, same typos" in page
    [merged] = [provider for provider in export_case(case)["providers"] if len(provider["accounts"]) == 2]
    assert [len(one["posts"]) for one in merged["identifiers"]] == [2, 2]


def test_a_dossier_tells_earlier_values_from_current_ones(export, ingest):
    ingest(NORTH | {"text": NORTH["text"].replace("700-100-200", "700-100-300")})
    rows = re.findall(r"<tr>.*?</tr>", export("dossier", NORTH["author"]).decode(), re.DOTALL)
    numbers = {found[1]: "No longer current" in row for row in rows if (found := re.search(r"<strong>ICQ (\d+)", row))}
    assert numbers == {"700100200": True, "700100300": False}


def test_more_providers_take_no_more_queries(export, ingest):
    def queries():
        with CaptureQueriesContext(connection) as made:
            export("xlsx")
        return len(made)

    few = queries()
    ingest(*(ADVERT | {"author": f"seller{n}", "thread_id": n, "post_id": n} for n in range(10, 16)))
    assert queries() == few


def test_an_export_is_audited(export, monkeypatch):
    entries = []
    monkeypatch.setattr(audit, "record", lambda case, user, action, **details: entries.append((action, details)))
    export("csv", "iney", table="links")
    assert entries == [("export", {"format": "csv", "provider": "iney", "table": "links"})]


def test_the_command_writes_a_dossier_or_says_why_not(admin_user, write_export, tmp_path):
    for source in ("one", "two"):
        call_command("ingest", write_export(ADVERT), case="Frost", source=source)
    out = tmp_path / "kedr.html"
    for options, cause in [({}, "name it"), ({"provider": "kedr"}, "--source"), ({"provider": "x"}, "No provider")]:
        with pytest.raises(InputError, match=cause):
            call_command("export", case="Frost", format="dossier", out=out, **options)
    assert not out.exists()
    call_command("export", case="Frost", format="dossier", provider="kedr", source="two", out=out)
    assert "Dossier on kedr" in out.read_text(encoding="utf-8")
