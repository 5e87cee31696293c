import pytest

from dashboard.correcting.corrections import Change, ConflictError, correct, mark_reviewed, undo
from dashboard.correcting.lessons import lessons
from dashboard.models import Identifier, Job, ModelVersion, Post, Term
from dashboard.retraining.starting import obstacle
from dashboard.versions.lineage import Lineage
from dashboard.versions.serving import activate, active_model, earlier_model, install_model, shipped_model
from extraction.errors import InputError
from extraction.spans import Span
from extraction.taggers.base import Training
from extraction.taggers.store import save_model
from extraction.training.labelled import Labelled
from extraction.training.train import train
from tests.exported import export_case

ADVERT = (
    "😀 [b]Selling bulletproof VPS[/b] &amp; dedicated servers in Bulgaria\r\n"
    "Price 35 zorks a month, spam allowed\r\nOrder now: jabber kedr@jab.example, or whistle twice"
)
POST = {"thread_title": "Bulletproof VPS hosting for sale", "author": "kedr", "text": ADVERT}


@pytest.fixture
def post(ingest):
    ingest(POST)
    return Post.objects.get()


@pytest.fixture
def mark(case, owner, post):
    def run(words, label="", revisions=None, **more):
        start = post.text.index(words)
        return correct(case, owner, [Change(post, "body", start, start + len(words), label, **more)], "", revisions)

    return run


@pytest.fixture
def trained(tmp_path):
    example = Labelled("1", "just whistle twice", [Span(5, 18, "signal")], {}).example()
    save_model(train([example], "baseline", Training()), tmp_path / "model")
    return install_model(tmp_path / "model")


def spans(post):
    return {span.words: span for span in post.spans.filter(part="body")}


def claimed(case, label):
    return {claim["value"]: claim for claim in export_case(case)["providers"][0]["attributes"].get(label, [])}


def test_a_correction_changes_the_profile_at_once_and_undoing_restores_it(case, owner, post, mark):
    before = export_case(case)
    edit = mark("Bulgaria", "location", value="Romania").edit
    assert [(claim["country"], claim["confirmed"]) for claim in claimed(case, "location").values()] == [("RO", True)]
    undo(edit, owner)
    assert export_case(case) == before
    with pytest.raises(InputError, match="undone already"):
        undo(edit, owner)


def test_a_correction_is_anchored_to_the_raw_body(post, mark):
    row = mark("whistle twice", "channel").edit.corrections.get()
    assert post.raw[row.start : row.end] == row.words == "whistle twice"


def test_a_corrected_currency_joins_its_price(case, mark):
    mark("35", "price")
    mark("zorks", "currency", value="euro")
    assert claimed(case, "price")["35"]["currency"] == "EUR"


def test_a_value_outlives_a_change_of_stance(case, mark):
    mark("spam", "content", value="bulk mail")
    mark("spam", "content", stance="forbidden")
    assert claimed(case, "content")["bulk mail"]["stance"] == "forbidden"


def test_a_deleted_contact_leaves_the_profile_and_the_case(case, mark):
    mark("kedr@jab.example")
    assert export_case(case)["providers"][0]["identifiers"] == []
    assert not Identifier.objects.exists()


@pytest.mark.parametrize(
    ("words", "label", "more", "message"),
    [
        ("whistle", "icq", {}, "Set its value"),
        ("35", "price", {"value": "cheap"}, "cannot be read"),
        ("Bulgaria\nPrice", "location", {}, "cross a line"),
        ("Bulgaria", "location", {"stance": "allowed"}, "cannot have the stance"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused_whole(case, mark, words, label, more, message):
    with pytest.raises(InputError, match=message):
        mark(words, label, **more)
    assert not case.edits.exists()


def test_it_carries_over_to_reposts_and_to_the_unchanged_lines_of_an_edit(ingest, post, mark):
    mark("whistle twice", "channel")
    mark("zorks", "currency")
    ingest(POST | {"text": "New!\n" + ADVERT.replace("35", "40")}, POST | {"text": ADVERT.replace("\r", "")})
    edited, repost = Post.objects.exclude(pk=post.pk).order_by("pk")
    by_person = [[span.words for span in one.spans.filter(tagger="person")] for one in (edited, repost)]
    assert by_person == [["whistle twice"], ["zorks", "whistle twice"]]


def test_a_job_carries_it_to_many_reposts(ingest, finish, post, mark):
    ingest(*[POST] * 30)
    finish(mark("whistle twice", "channel").job)
    assert Post.objects.filter(spans__tagger="person").count() == 30


def test_a_stale_edit_is_a_conflict(post, mark):
    first = mark("zorks", "currency", {post.pk: 0}).edit
    with pytest.raises(ConflictError) as conflict:
        mark("zorks", "nickname", {post.pk: 0})
    assert conflict.value.edit == first
    assert spans(post)["zorks"].label == "currency"
    mark("zorks", "nickname", {post.pk: first.pk})
    assert spans(post)["zorks"].label == "nickname"


def test_only_a_reviewed_post_teaches_that_other_words_are_nothing(case, owner, post, mark):
    mark("Bulgaria")
    edit = mark("whistle twice", "channel").edit
    [lesson] = lessons(case)
    assert (lesson.partial, len(lesson.spans)) == (True, 1)
    assert [lesson.text[start:end] for start, end in lesson.cleared] == ["Bulgaria"]
    shown = set(spans(post))
    mark_reviewed(post, owner, edit.pk)
    [lesson] = lessons(case)
    assert (lesson.partial, len(lesson.spans), set(spans(post))) == (False, len(shown), shown)


def test_a_trained_model_adds_its_labels_keeps_the_rest_and_rolls_back(case, owner, post, finish, mark, trained):
    mark("Bulgaria", "location", value="Romania")
    before = export_case(case)
    finish(*activate(trained, case, owner))
    assert list(claimed(case, "signal")) == ["whistle twice"]
    assert list(claimed(case, "location")) == ["Romania"]
    assert export_case(case)["providers"][0]["identifiers"] == before["providers"][0]["identifiers"] != []
    finish(*activate(shipped_model(), case, owner))
    assert export_case(case) == before


def test_a_cases_own_choice_of_model_beats_the_installations(case, owner, trained):
    activate(trained, None, owner)
    assert active_model(case) == trained
    activate(shipped_model(), case, owner)
    assert activate(trained, None, owner) == []
    assert active_model(case) == shipped_model()


def test_no_model_changes_a_reviewed_post(case, owner, post, finish, trained):
    shown = set(spans(post))
    mark_reviewed(post, owner, 0)
    finish(*activate(trained, case, owner))
    assert set(spans(post)) == shown


def test_a_cases_terms_add_rename_and_forbid(case, owner, post, finish):
    for label, spelling, term in [
        ("signal", "Whistles", "whistle"),
        ("content", "spam", "UCE"),
        ("location", "Bulgaria", ""),
    ]:
        Term.objects.create(case=case, label=label, spelling=spelling, term=term, made_by=owner)
    Post.objects.update(stale=1)
    finish(Job.objects.create(case=case))
    assert [list(claimed(case, label)) for label in ("signal", "content", "location")] == [["whistle"], ["UCE"], []]


def test_a_correction_leaves_the_values_of_a_cases_terms(case, owner, post, finish, mark):
    Term.objects.create(case=case, label="content", spelling="spam", term="UCE", made_by=owner)
    mark("whistle twice", "channel")
    assert spans(post)["spam"].value == "UCE"
    mark("spam", "content")
    assert spans(post)["spam"].value == "UCE"


def test_a_review_keeps_what_was_shown_when_an_earlier_edit_is_undone(owner, post, mark):
    edit = mark("spam", "content", value="UCE", stance="disowned").edit
    mark_reviewed(post, owner, edit.pk)
    undo(edit, owner)
    assert (spans(post)["spam"].value, spans(post)["spam"].details["disowned"]) == ("UCE", "denied")


def test_a_reviewed_version_takes_no_correction_from_another(case, owner, ingest, post):
    reviewed = mark_reviewed(post, owner, 0).edit
    ingest(POST | {"text": "New!\n" + ADVERT})
    edited = Post.objects.latest("pk")
    start = edited.text.index("twice")
    correct(case, owner, [Change(edited, "body", start, start + 5, "nickname")], "", {edited.pk: reviewed.pk})
    assert "twice" in spans(edited) and "twice" not in spans(post)


def test_deleting_an_address_deletes_the_link_that_it_spells(case, owner, ingest):
    ingest({"text": "[url=http://a.example/x]http://a.example/x[/url]"})
    post = Post.objects.get()
    correct(case, owner, [Change(post, "body", 0, len(post.text))], "")
    assert not Identifier.objects.exists()


def test_a_titles_correction_moves_to_a_newly_found_opening_post(case, owner, ingest, post):
    edit = correct(case, owner, [Change(post, "title", 0, 11, "nickname")], "").edit
    ingest(POST | {"post_id": 0, "date": "2019-01-01", "text": "Selling VPS"})
    opener = Post.objects.get(opens_thread=True)
    assert opener != post
    assert [span.words for span in opener.spans.filter(tagger="person")] == ["Bulletproof"]
    undo(edit, owner)
    assert not opener.spans.filter(tagger="person").exists()


def test_a_roll_back_never_leads_to_a_model_that_the_case_did_not_have(case, owner, trained):
    activate(trained, case, owner)
    activate(ModelVersion.objects.create(version="later", tagger="crf"), None, owner)
    assert earlier_model(case, Lineage()) == shipped_model()


def test_a_term_alone_is_something_to_learn_from(case, owner, post):
    assert "nothing to learn" in obstacle(case)
    Term.objects.create(case=case, label="signal", spelling="whistle", term="whistle", made_by=owner)
    assert obstacle(case) == ""
