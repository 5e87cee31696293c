import io
import json
from contextlib import suppress

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import transaction
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dashboard.cases import own_case
from dashboard.correcting.corrections import Change, correct, mark_reviewed, undo
from dashboard.correcting.lessons import lessons
from dashboard.exchange.exporting import FORMATS, export_corrections
from dashboard.exchange.importing import import_corrections
from dashboard.importing.accepting import accept_upload
from dashboard.lexicon.changes import change_terms
from dashboard.lexicon.drafts import Drafts
from dashboard.models import Span
from dashboard.readers.export import survey
from extraction.errors import InputError
from extraction.training.labelled import read_complete, read_labelled

ADVERT = (
    "👩‍💻😀 [b]Selling bullet[/b]proof VPS &amp; dedicated servers in Bulgaria\r\n"
    "Price 35zorks a month, spam allowed # ? &lt;b&gt;\r\n\r\n[quote=lis]ICQ 700-100-200[/quote]"
    "Order [url=http://kedr.example/buy]here[/url]: jabber kedr@jab.example, or whistle&nbsp;twice"
)
TITLE = "Bulletproof VPS hosting for sale"
POSTS = [{"thread_title": TITLE, "author": "kedr", "text": ADVERT}, {"thread_title": TITLE, "text": "Is Sofia far?"}]


@pytest.fixture
def fresh(case, owner, write_export, finish):
    """Another case with the same forum, under other ids."""
    other = own_case(owner, "Fresh")
    for target, first in ((case, 1), (other, 2)):
        path = write_export(*(post | {"post_id": first + number} for number, post in enumerate(POSTS)))
        finish(accept_upload(target, owner, survey(path, path.name), path.name, "forum"))
    return other


@pytest.fixture
def post(case, fresh):
    return case.posts.earliest("pk")


@pytest.fixture
def mark(case, owner, post):
    def run(words, label="", part="body", **more):
        start = (TITLE if part == "title" else post.text).index(words)
        return correct(case, owner, [Change(post, part, start, start + len(words), label, **more)], "").edit

    return run


@pytest.fixture
def corrected(case, owner, post, mark):
    mark("bulletproof VPS & dedicated", "service", value="VPS")
    mark("bulletproof VPS", "service")
    mark("Bulgaria", "location", value="Romania")
    mark("ork", "currency", value="euro")
    mark("spam", "content", stance="forbidden")
    mark("😀", "own mood")
    mark("kedr@jab.example")
    correct(case, owner, [Change(post, "link", 0, 1)], "")
    mark("sale", "support", part="title")
    return mark("whistle twice", "channel")


@pytest.fixture
def file(tmp_path):
    def write(*records, encoding="utf-8"):
        text = "".join(one if isinstance(one, str) else json.dumps(one) + "\n" for one in records)
        (tmp_path / "data").write_bytes(text.encode(encoding))
        return tmp_path / "data"

    return write


@pytest.fixture
def load(owner, file):
    return lambda case, *records, **more: import_corrections(case, owner, file(*records), "mine", **more)


def spans(case):
    rows = Span.objects.filter(post__case=case).order_by("post", "part", "start")
    return list(rows.values_list("part", "start", "end", "label", "value", "details", "tagger"))


def outcomes(imported):
    return [str(record.outcome) for record in imported.records]


def sofia(label="location", **more):
    return {"text": "Is Sofia far?", "spans": [{"start": 3, "end": 8, "label": label}], **more}


@pytest.mark.parametrize("reviewed", [False, True])
@pytest.mark.parametrize("file_format", FORMATS)
def test_an_export_gives_a_fresh_case_the_same_spans(case, fresh, owner, post, corrected, load, file_format, reviewed):
    if reviewed:
        mark_reviewed(post, owner, corrected.pk)
    before, exported = spans(fresh), list(export_corrections(case, file_format))
    imported = load(fresh, *exported)
    assert spans(fresh) == spans(case) != before
    assert [lesson.partial for lesson in lessons(fresh)] == [not reviewed, True]
    assert outcomes(load(fresh, *exported)) == outcomes(load(case, *exported)) == ["already there"] * 2
    assert list(fresh.edits.values_list("made_by", "summary")) == [(owner.pk, "Imported mine")]
    undo(imported.saved.edit, owner)
    assert spans(fresh) == before


PLACES = st.tuples(st.integers(0, 160), st.integers(1, 25), st.sampled_from(["", "", "service", "content", "my own"]))


@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(places=st.lists(PLACES, min_size=1, max_size=6), file_format=st.sampled_from(FORMATS), reviewed=st.booleans())
def test_any_corrections_survive_the_round_trip(case, fresh, owner, post, load, places, file_format, reviewed):
    with transaction.atomic():
        revision = 0
        for start, length, label in places:
            words = post.text[start : start + length]
            with suppress(InputError):
                if words == words.strip(" \n\u200d"):
                    revision = correct(case, owner, [Change(post, "body", start, start + length, label)], "").edit.pk
        if reviewed:
            mark_reviewed(post, owner, revision)
        if exported := list(export_corrections(case, file_format)):
            load(fresh, *exported)
            assert outcomes(load(fresh, *exported)) == outcomes(load(case, *exported)) == ["already there"]
        assert spans(fresh) == spans(case)
        transaction.set_rollback(True)


def test_an_export_teaches_what_the_dashboard_would_but_imports_no_term(case, fresh, owner, corrected, file, load):
    change_terms(case, Drafts(case, owner).attribute("Distance", "far\nOrder"))
    exported = list(export_corrections(case, "jsonl"))
    assert read_labelled(file(*exported)) == lessons(case)
    assert {edit["by"] for edit in json.loads(exported[0])["corrected"]} == {"owner"}
    for file_format in FORMATS:
        assert "lexicon's" in load(fresh, *export_corrections(case, file_format)).records[-1].reason
    assert not Span.objects.filter(post__case=fresh, label="distance").exists()


def test_conll_keeps_the_id_the_seller_the_lines_and_what_is_unknown(case, post, corrected, file):
    exported = list(export_corrections(case, "conll"))
    assert "Selling\t?\n" in exported[0] and "kedr@jab.example\tO\n" in exported[0]
    read = read_labelled(file(*exported))[0]
    assert (read.id, read.fields["seller"], read.partial) == ("1", "forum/kedr", True)
    assert [line.split()[0] for line in read.text.splitlines()[1:]] == ["Price", "ICQ", "Order"]


def test_every_record_is_accounted_for(fresh, load):
    across = {"text": ADVERT, "spans": [{"start": ADVERT.index("Bulg"), "end": ADVERT.index(" 35"), "label": "x"}]}
    outside = sofia() | {"spans": [{"start": 3, "end": 99, "label": "x"}]}
    imported = load(
        fresh, sofia("Location", id=2), sofia(), sofia("nickname"), sofia(text="Is Varna far?"), across, outside
    )
    assert imported.summary == "6 records: 1 applied, 1 already there, 1 no such post, 3 refused"
    reasons = {record.place: record.reason for record in imported.left_out}
    assert "earlier record" in reasons["line 3"] and "cross a line" in reasons["line 5"]
    assert reasons["line 6"].startswith("The span 3-99")
    [lesson] = lessons(fresh)
    assert (lesson.text, lesson.partial, lesson.spans[0].label) == ("Is Sofia far?", False, "location")


@pytest.mark.parametrize(
    "record",
    [
        "Is O\nSofia B-location\nfar? O\n",
        {"text": "Is  Sofia far?\r\n", "label": [[4, 9, "location"]]},
        '[{"text": "Is Sofia far?", "ner": [{"start": 3, "end": 8, "text": "Sofia", "labels": ["location"]}]}]',
    ],
)
def test_it_takes_other_tools_files(fresh, load, record):
    load(fresh, record)
    assert [span.words for span in Span.objects.filter(tagger="person")] == ["Sofia"]


def test_it_bears_with_decomposed_accents_and_capitals_but_not_control_characters(case, ingest, load):
    ingest({"text": "Мой спам"})
    span = {"start": 5, "end": 9, "label": "Use", "stance": "Allowed"}
    records = [{"text": "Мои\u0306 спам", "spans": [one]} for one in (span | {"label": "\x1b[32m"}, span)]
    assert outcomes(load(case, *records)) == ["refused", "applied"]
    assert spans(case) == [("body", 4, 8, "content", "spam", {"stance": "allowed"}, "person")]


def test_a_file_overrules_a_person_only_when_told_to(fresh, load):
    load(fresh, sofia("nickname", partial=True))
    assert "contradicts a correction in this case at “Sofia”" in load(fresh, sofia()).records[0].reason
    assert outcomes(load(fresh, sofia(spans=[]))) == ["refused"]
    assert outcomes(load(fresh, sofia(spans=[]), overrule=True)) == ["applied"]
    assert lessons(fresh)[0].spans == []


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("{oops", "is not JSON"),
        (sofia(partial="no"), "neither true nor false"),
        (sofia(partial=True, cleared=[[3, 99]]), '"cleared" needs'),
        (sofia(partial=True, cleared=[0, 2]), '"cleared" needs'),
        (sofia(spans=[{"start": 3, "end": 8, "label": "x", "value": []}]), '"value" .* is not text'),
    ],
)
def test_a_damaged_file_names_the_line_and_changes_nothing(fresh, load, record, message):
    with pytest.raises(InputError, match=f"^mine, line 2.*{message}.*Nothing was imported"):
        load(fresh, sofia(), record)
    assert not fresh.edits.exists()


@pytest.mark.parametrize("extras", ["{", "[]", '{"lines": 1}', '{"spans": {"1": 2}}'])
def test_a_damaged_conll_comment_is_named(file, extras):
    with pytest.raises(InputError, match=r"line 2: .* is damaged"):
        read_labelled(file(f"# hostscope = {extras}\na\tB-x\n"))


def test_partial_posts_are_not_scored(file):
    said = []
    assert len(read_complete(file(sofia(), sofia(partial=True)), said.append)) == 1
    assert "1 of 2 posts are partial" in said[0]
    with pytest.raises(InputError, match="only partial posts"):
        call_command("evaluate", file("[ ?\nSofia B-location\n"))


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("gb18030", "我们在北京和上海提供高防服务器，欢迎联系客服购买"),
        ("big5", "我們在台北和香港提供高防伺服器，歡迎聯絡客服購買"),
        ("cp1251", "Продаю серверы в Софии недорого"),
        ("koi8-r", "Продаю серверы в Софии недорого"),
    ],
)
def test_conll_is_read_in_chinese_and_russian_encodings(file, encoding, words):
    rows = [f"{token}\tO\n" for token in (words.split() if " " in words else words)]
    assert read_labelled(file(*rows, encoding=encoding))[0].text == words


def test_the_commands(case, fresh, owner, corrected, file):
    owner.is_superuser = True
    owner.save()
    exported, said = io.StringIO(), io.StringIO()
    call_command("export_corrections", case="Case", file_format="conll", stdout=exported)
    call_command("import_corrections", file(exported.getvalue()), case="Fresh", stdout=said)
    assert said.getvalue().startswith("data: 2 records: 2 applied") and spans(fresh) == spans(case)
    with pytest.raises(InputError, match="1 no such post"):
        call_command("import_corrections", file(sofia(text="Is Varna far?")), case="Fresh")


def test_the_pages(client, case, fresh, owner, corrected, django_user_model):
    case.name = 'Дело "1"\r\n/..'
    case.save()
    download, upload = reverse("export-corrections", args=[case.pk]), reverse("import-corrections", args=[fresh.pk])
    client.force_login(owner)
    reply = client.get(download, {"format": "jsonl"})
    assert reply["Content-Disposition"] == "attachment; filename*=utf-8''%D0%B4%D0%B5%D0%BB%D0%BE-1-corrections.jsonl"
    assert "JSONL or CoNLL" in client.get(download, {"format": "x"}, follow=True).text
    assert "Choose a file" in client.post(upload).text
    stray = json.dumps({"text": "<i>\ud800", "spans": []}).encode()
    page = client.post(upload, {"file": SimpleUploadedFile("mine.jsonl", reply.content + stray)}).text
    assert "3 records: 2 applied" in page and "&lt;i&gt;" in page
    client.force_login(django_user_model.objects.create_user("stranger"))
    assert {client.get(download).status_code, client.get(upload).status_code, client.post(upload).status_code} == {404}
