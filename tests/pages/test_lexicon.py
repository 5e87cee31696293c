import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from dashboard import tagging
from dashboard.correcting.corrections import Change, correct, mark_reviewed
from dashboard.correcting.lessons import POSTS_A_TERM, lessons
from dashboard.lexicon import changes as term_changes
from dashboard.models import Job, Post, Span, Term
from tests.exported import export_case

ADVERT = (
    "Selling bulletproof VPS and dedicated servers in Bulgaria, $35 a month\n"
    "Spam allowed\nZorking allowed\nМы стоим за глорбом, ask for blue-heron\nOrder now: jabber kedr@jab.example"
)
POST = {"thread_title": "Bulletproof VPS hosting for sale", "author": "kedr", "text": ADVERT}


@pytest.fixture
def post(ingest):
    ingest(POST)
    return Post.objects.get()


@pytest.fixture
def url(case):
    return reverse("lexicon", args=[case.pk])


@pytest.fixture
def send(member, url):
    return lambda action, **fields: member.post(url, {"action": action, **fields}, follow=True).text


def claimed(case, label):
    return [claim["value"] for claim in export_case(case)["providers"][0]["attributes"].get(label, [])]


def abuse(case):
    return {claim["value"] for claim in case.providers.get().summary["abuse"]}


def test_new_slang_works_at_once_in_any_word_form_and_can_be_removed(case, member, post, send):
    before = export_case(case)
    page = send("add", label="service", term="vpn", spellings="глорб; глорбы\r\nother words")
    assert "Saved 2 entries. 1 post may be affected. Highlights and profiles are up to date." in page
    assert "VPN" in claimed(case, "service")
    for term in case.terms.all():
        member.post(reverse("remove-term", args=[term.pk]))
    assert export_case(case) == before


@pytest.mark.parametrize("spelling", ["blue heron", "Blue-Herons", "blue - heron"])
def test_hyphens_count_as_spaces(case, ingest, send, spelling):
    ingest(POST, {"text": "a blue heron"})
    send("add", label="nickname", term="Heron", spellings=spelling)
    assert {span.words for span in Span.objects.filter(value="Heron")} == {"blue-heron", "blue heron"}


def test_a_later_entry_replaces_an_earlier_one_for_the_same_words(case, post, send):
    send("add", label="location", term="Romania", spellings="Bulgaria")
    assert claimed(case, "location") == ["Romania"]
    assert "says so already" in send("add", label="location", term="romania", spellings="bulgaria")
    send("forbid", label="location", spellings="?Bulgaria")
    assert (claimed(case, "location"), case.terms.count()) == ([], 1)


def test_a_spelling_with_a_question_mark_never_makes_a_span(case, post, send):
    send("add", label="location", term="Romania", spellings="?Bulgaria; ?ask")
    assert [span.words for span in post.spans.filter(value="Romania")] == ["Bulgaria"]


def test_a_renamed_term_is_still_abuse_and_gets_its_name_back(case, member, post, send):
    assert "Renamed from" in send("rename", label="content", shipped="SPAM", renamed="junk mail")
    assert "junk mail" in abuse(case) and "spam" not in claimed(case, "content")
    member.post(reverse("remove-term", args=[case.terms.get().pk]))
    assert "spam" in abuse(case)


def test_a_new_use_can_be_marked_as_abuse(case, member, post, send):
    send("add", label="content", term="toll fraud", spellings="zorking")
    assert "toll fraud" not in abuse(case)
    assert "Marked as abuse" in send("add", label="content", term="toll fraud", abuse="on")
    assert "toll fraud" in abuse(case)
    member.post(reverse("remove-term", args=[case.terms.get(spelling="").pk]))
    assert "toll fraud" not in abuse(case)


def test_an_attribute_of_ones_own_reaches_highlights_profiles_exports_and_training(case, member, post, send):
    send("define", name="DDoS shield", examples="Glorb = глорб; glorb\nblue heron")
    assert claimed(case, "DDoS_shield") == ["Glorb", "blue heron"]
    assert 'data-name="DDoS shield"' in member.get(reverse("post", args=[post.pk])).text
    assert "<h2>DDoS shield" in member.get(reverse("profile", args=[case.providers.get().pk])).text
    [lesson] = lessons(case)
    assert [lesson.text[span.start : span.end] for span in lesson.spans] == ["глорбом", "blue-heron"]
    assert lesson.partial
    assert "is taken" in send("define", name="ddos-Shield", examples="x")
    send("drop", label="DDoS_shield")
    assert not (claimed(case, "DDoS_shield") or lessons(case))


def test_a_term_never_teaches_against_a_person(case, owner, post, send):
    send("define", name="Signal", examples="глорб\nblue heron")
    start = post.text.index("heron")
    edit = correct(case, owner, [Change(post, "body", start, start + 5)], "").edit
    [lesson] = lessons(case)
    assert ([lesson.text[span.start : span.end] for span in lesson.spans], len(lesson.cleared)) == (["глорбом"], 1)
    mark_reviewed(post, owner, edit.pk)
    reviewed = lessons(case)
    send("add", label="signal", term="ask", spellings="ask")
    assert lessons(case) == reviewed


def test_a_terms_value_outlives_a_correction_elsewhere_in_the_post(case, owner, post, send):
    send("add", label="service", term="VPN", spellings="глорб")
    correct(case, owner, [Change(post, "body", 0, 7)], "")
    assert "VPN" in claimed(case, "service")


def test_a_job_does_the_rest_and_a_term_teaches_from_a_few_posts(case, ingest, finish, send):
    ingest(*({"text": f"a blue heron, number {number // 2}"} for number in range(50)))
    assert "50 posts may be affected. The first are up to date" in send("define", name="Bird", examples="blue heron")
    assert Span.objects.filter(label="bird").count() == term_changes.AT_ONCE
    finish(Job.objects.get(state="active"))
    assert Span.objects.filter(label="bird").count() == 50
    assert len({lesson.text for lesson in lessons(case)}) == len(lessons(case)) == POSTS_A_TERM


@pytest.mark.parametrize(
    ("action", "fields"),
    [("add", {"term": "junk", "spellings": "spam"}), ("rename", {"shipped": "spam", "renamed": "junk"})],
)
def test_a_post_that_is_being_read_gets_the_new_term(case, ingest, send, monkeypatch, action, fields):
    find_spans = tagging.find_spans

    def interrupted(*arguments):
        monkeypatch.undo()
        send(action, label="content", **fields)
        return find_spans(*arguments)

    monkeypatch.setattr(tagging, "find_spans", interrupted)
    ingest(POST)
    assert "junk" in claimed(case, "content")


def test_a_post_that_arrives_during_the_search_gets_the_new_term(case, ingest, send, monkeypatch):
    monkeypatch.setattr(term_changes, "_saying", lambda *_: ingest(POST) and [])
    send("add", label="service", term="VPN", spellings="глорб")
    assert "VPN" in claimed(case, "service")


@pytest.mark.parametrize(
    ("action", "fields", "message"),
    [
        ("add", {"label": "price", "term": "1", "spellings": "a"}, "take no terms"),
        ("forbid", {"label": "icq", "spellings": "a"}, "take no terms"),
        ("add", {"label": "service", "spellings": "a"}, "Give the English term"),
        ("add", {"label": "service", "term": "a"}, "between 1 and 30"),
        ("add", {"label": "service", "term": "a", "spellings": "a;" * 31}, "between 1 and 30"),
        ("add", {"label": "service", "term": "a", "spellings": "fine\n" + "a" * 81}, "at most 80"),
        ("add", {"label": "service", "term": "a", "spellings": "-"}, "cannot be a spelling"),
        ("add", {"label": "service", "term": "a", "spellings": "=VPS"}, "cannot be a spelling"),
        ("add", {"label": "service", "term": "a", "abuse": "on"}, "Only a use"),
        ("add", {"label": "payment_period", "term": "soon", "spellings": "a"}, "cannot be read"),
        ("rename", {"label": "service", "shipped": "glorb", "renamed": "a"}, "ships no term"),
        ("rename", {"label": "location", "shipped": "Netherlands", "renamed": "Holland"}, "already"),
        ("define", {"name": "payment method", "examples": "a"}, "taken by the attribute Payment"),
        ("define", {"name": "USE", "examples": "a"}, "taken by the attribute Use"),
        ("define", {"name": "<b>", "examples": "a"}, "A name has"),
        ("define", {"name": "Bird", "examples": " "}, "examples"),
        ("drop", {"label": "service"}, "Use one of the forms"),
    ],
)
def test_bad_input_is_refused_whole_with_a_reason(case, send, action, fields, message):
    assert message in send(action, **fields)
    assert not case.terms.exists()


def test_a_case_holds_only_so_many_entries(case, send, monkeypatch):
    monkeypatch.setattr(term_changes, "MOST_TERMS", 2)
    page = send("add", label="service", term="VPN", spellings="aa; bb; cc")
    assert "at most 2 entries" in page and "aa; bb; cc</textarea>" in page


def test_it_finds_terms_by_any_word_form_and_shows_who_added_them(member, url, send):
    send("add", label="content", term="<i>x</i>", spellings='"><script>\0')
    assert 'data-term="phishing"' in member.get(url, {"q": "фишингом"}).text
    assert 'data-term="phishing"' not in member.get(url, {"q": "фишингом", "label": "service"}).text
    page = member.get(url, {"q": "script"}).text
    assert "&quot;&gt;&lt;script&gt;" in page and "<i>" not in page and "owner, " in page


def test_queries_do_not_grow_with_the_entries(member, url, send):
    counts = []
    for spellings in ("aa", "bb; cc; dd; ee"):
        send("add", label="service", term=spellings[:2], spellings=spellings)
        with CaptureQueriesContext(connection) as queries:
            member.get(url)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_stranger_gets_404_and_a_get_removes_nothing(case, owner, member, url, django_user_model):
    term = Term.objects.create(case=case, label="service", spelling="a", term="a", made_by=owner)
    removal = reverse("remove-term", args=[term.pk])
    assert member.get(removal).status_code == 405
    member.force_login(django_user_model.objects.create_user("stranger"))
    assert {member.get(url).status_code, member.post(url).status_code, member.post(removal).status_code} == {404}
    assert case.terms.exists()
