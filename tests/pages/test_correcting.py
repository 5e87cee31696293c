import html
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from dashboard.correcting import likes
from dashboard.models import Edit, Job, Post, Span, Term
from dashboard.views import editor
from tests.samples import ADVERT

TEXT = ADVERT["text"] + "\nЕсть зелёные черепашки 👨🏿‍🔧"


class Editor:
    """A person's page with some posts on it. Like the browser, it knows only what its cards say."""

    def __init__(self, client, *posts):
        self.client, self.cards = client, {}
        for post in posts:
            self._take([re.search("<article.*</article>", client.get(f"/posts/{post.pk}/").text, re.DOTALL)[0]])

    def _take(self, cards):
        self.cards |= {int(re.search(r'data-post="(\d+)', card)[1]): card for card in cards}

    def send(self, post, path, status=200, **fields):
        revision, seen = re.search(r'data-revision="(\d+)" data-seen="(\w+)"', self.cards[post.pk]).groups()
        fields = {"revision": int(revision), "seen": seen, "shown": list(self.cards)} | fields
        response = self.client.post(f"/posts/{post.pk}/{path}/", fields, "application/json")
        assert response.status_code == status, response.text
        self._take(response.json().get("cards", []))
        return response.json()

    def change(self, post, words, label, old=None, path="change", part="body", **more):
        def place(some):
            start = (post.thread.title if part == "title" else post.text).index(some)
            return {"start": start, "end": start + len(some)}

        old = old and place(old[0]) | {"label": old[1]}
        return self.send(post, path, **{"part": part, "label": label, "old": old, **place(words), **more})

    def likes(self, post, *arguments, **more):
        preview = self.change(post, *arguments, path="likes", **more)["preview"]
        return dict(re.findall(r'name="places" value="([^"]+)".*?<strong>(.*?)</strong>', preview, re.DOTALL))


@pytest.fixture
def post(ingest):
    ingest(ADVERT | {"text": TEXT})
    return Post.objects.get()


@pytest.fixture
def mine(member, post):
    return Editor(member, post)


@pytest.fixture
def theirs(case, post, django_user_model):
    colleague, client = django_user_model.objects.create_user("vera"), Client()
    case.members.add(colleague)
    client.force_login(colleague)
    return Editor(client, post)


@pytest.fixture
def others(ingest, post):
    def add(*texts):
        ingest(
            *(
                ADVERT | {"post_id": f"x{n}", "thread_title": "VPS", "thread_id": f"x{n}", "text": text}
                for n, text in enumerate(texts)
            )
        )
        return list(Post.objects.exclude(pk=post.pk).order_by("pk"))

    return add


def by_person(post):
    return {span.words: span.label for span in post.spans.filter(tagger="person")}


@pytest.mark.parametrize(
    ("selected", "exact", "marked"),
    [
        ("лёные чере", False, "зелёные черепашки"),
        (" черепаш", True, "черепаш"),
        ("🔧", False, "👨🏿‍🔧"),
        ("@kedr", False, "sales@kedr.example"),
    ],
)
def test_a_selection_snaps_to_words_unless_it_is_exact(mine, post, selected, exact, marked):
    answer = mine.change(post, selected, "nickname", exact=exact)
    assert post.text[answer["start"] : answer["end"]] == marked
    assert by_person(post) == {marked: "nickname"}
    assert re.search(rf'<mark class="confirmed"[^>]*Confirmed by owner, 20[^>]*>{marked}<', answer["cards"][0])


def test_resizing_keeps_the_value_and_stance_and_undoing_restores_the_size(mine, post):
    mine.change(post, "черепашки", "content", value="turtles", stance="forbidden")
    edit = mine.change(post, "зелёные черепашки", "content", ("черепашки", "content"))
    assert edit["message"] == "Resized Use “черепашки” to “зелёные черепашки”"
    span = post.spans.get(tagger="person")
    assert (span.words, span.value, span.details["stance"]) == ("зелёные черепашки", "turtles", "forbidden")
    mine.send(post, "undo", edit=edit["edit"])
    assert by_person(post) == {"черепашки": "content"}


def test_a_title_is_corrected_like_a_body(mine, post):
    mine.change(post, "Молдове", "nickname", ("Молдове", "location"), part="title")
    assert post.spans.get(tagger="person").part == "title"


def test_a_confirmed_value_and_contact_show_in_the_profile(mine, member, case, post):
    url = f"/providers/{case.providers.get().pk}/"
    assert ">confirmed<" not in member.get(url).text
    for words, label in {"35": "price", "Monero": "payment_method", "700-100-200": "icq"}.items():
        mine.change(post, words, label, (words, label))
    assert member.get(url).text.count(">confirmed<") == 3


def test_each_of_two_links_in_one_place_or_to_one_target_is_corrected_alone(member, others):
    [post] = others('VPS <a href="http://a.example"><img src="http://b.example/x"></a> [url=http://a.example]тут[/url]')
    mine = Editor(member, post)

    def say(number, label, **more):
        place = {"start": number, "end": number + 1}
        return mine.send(post, "change", part="link", label=label, old=place | {"label": "url"}, **place, **more)

    say(1, "")
    say(2, "url", stance="disowned")
    say(2, "url")
    links = {span.details["link"]: (span.tagger, "disowned" in span.details) for span in post.spans.filter(part="link")}
    assert (links.keys(), links[2]) == ({0, 2}, ("person", True))
    assert links[0][0] != "person"
    assert "only be deleted" in say(0, "service", status=400)["message"]
    assert "no such link" in say(7, "", status=400)["message"]


def test_the_labels_are_the_sixteen_and_the_cases_own(mine, member, case, owner, post):
    assert "no label" in mine.change(post, "черепашки", "<i>pet", status=400)["message"]
    Term.objects.create(case=case, label="<i>pet", spelling="хомяк", term="hamster", made_by=owner)
    answer = mine.change(post, "черепашки", "<i>pet", value="<script>", history=True)
    Term.objects.all().delete()
    page = member.get(f"/posts/{post.pk}/")
    assert [choice[::2] for choice in page.context["palette"]][15:] == [("nickname", "q"), ("<i>pet", "Shift+1")]
    for text in (page.text, member.get(f"/cases/{case.pk}/corrections/").text, *answer["cards"], answer["history"]):
        assert "<i>" not in text and "<script>" not in text


def test_reposts_on_the_page_are_current_and_a_job_does_the_rest(member, post, others, monkeypatch):
    last = others(*[TEXT] * 25)[-1]
    monkeypatch.setattr(editor, "dispatch", (dispatched := []).append)
    mine = Editor(member, post, last)
    mine.change(post, "черепашки", "service")
    assert "confirmed" in mine.cards[last.pk]
    assert dispatched == [Job.objects.latest("pk").pk]
    mine.change(last, "зелёные", "service")


def test_a_repost_that_waits_for_its_job_cannot_be_reviewed_with_its_old_spans(mine, member, post, others):
    last = others(*[TEXT] * 25)[-1]
    mine.change(post, "Monero", "", ("Monero", "payment_method"))
    late = Editor(member, last)
    late.send(last, "review", 409)
    late.send(last, "review")
    assert "Monero" not in by_person(last)


def test_a_conflict_names_who_and_when_and_the_edit_can_still_be_applied(mine, theirs, post):
    theirs.change(post, "зелёные", "service")
    answer = mine.change(post, "черепашки", "nickname", status=409)
    assert re.fullmatch(r"This post was changed by vera, [-\d]+ [:\d]+ UTC\.", answer["message"])
    assert "Confirmed by vera" in answer["cards"][0]
    mine.change(post, "черепашки", "nickname")
    assert by_person(post) == {"зелёные": "service", "черепашки": "nickname"}


def test_a_review_is_refused_when_the_extractor_has_changed_the_spans(mine, post):
    post.spans.filter(label="price").delete()
    assert "extractor" in mine.send(post, "review", 409)["message"]
    assert not Edit.objects.exists()


def test_a_review_has_a_badge_and_can_be_taken_back(mine, post):
    edit = mine.send(post, "review")["edit"]
    assert "✓ fully reviewed" in mine.cards[post.pk]
    mine.send(post, "review", 400)
    mine.send(post, "undo", edit=edit)
    assert "✓ fully reviewed" not in mine.cards[post.pk]
    assert by_person(post) == {}


def test_all_like_this_are_whole_words_in_any_form_and_undone_at_once(mine, post, others):
    texts = [
        "VPS: ЗЕЛЕНЫЕ ЧЕРЕПАШКИ",
        "VPS с зелёной черепашкой",
        "VPS: зелёные черепашки!",
        "VPS: зелёные черепашкины",
    ]
    upper, declined, unticked, *_ = others(*texts, texts[0])
    Span.objects.filter(part="body", start__gt=3).exclude(post=post).delete()
    mine.change(post, "зелёные черепашки", "service")
    found = mine.likes(post, "зелёные черепашки", "service")
    assert sorted(found.values()) == ["ЗЕЛЕНЫЕ ЧЕРЕПАШКИ", "зелёной черепашкой", "зелёные черепашки"]
    places = [key for key in found if not key.startswith(f"{unticked.pk}:")]
    edit = mine.change(post, "зелёные черепашки", "service", path="likes/apply", places=places)["edit"]
    assert [len(by_person(one)) for one in (upper, declined, unticked)] == [1, 1, 0]
    assert Span.objects.filter(tagger="person").count() == 4
    mine.send(post, "undo", edit=edit)
    assert Span.objects.filter(tagger="person").count() == 1


def test_all_like_this_spare_corrections_and_reviewed_posts_even_since_the_preview(member, post, others):
    free, corrected, reviewed, late, relabelled = others(*(f"Продам VPS {n}. Оплата: Monero" for n in range(5)))
    mine = Editor(member, post, corrected, reviewed, late)
    deletion = "Monero", "", ("Monero", "payment_method")
    relabelled.spans.filter(label="payment_method").update(label="currency")
    mine.change(corrected, "Monero", "payment_method")
    mine.send(reviewed, "review")
    mine.change(post, *deletion)
    places = list(mine.likes(post, *deletion))
    assert {int(key.split(":")[0]) for key in places} == {free.pk, late.pk}
    mine.send(late, "review")
    assert mine.change(post, *deletion, path="likes/apply", places=places)["message"].endswith("since the preview: 1")
    assert set(Post.objects.filter(spans__value="Monero", spans__label="payment_method")) == {corrected, reviewed, late}


def test_all_like_this_say_when_they_reach_their_limit(mine, post, others, monkeypatch):
    others("VPS Monero Monero Monero")
    monkeypatch.setattr(likes, "MOST_PLACES", 2)
    preview = mine.change(post, "Monero", "nickname", path="likes")["preview"]
    assert "Apply to all 2" in preview and "There may be more" in preview


def test_the_corrections_page_lists_and_undoes(mine, member, case, post):
    edit = mine.change(post, "Monero", "", ("Monero", "payment_method"))["edit"]
    url = f"/cases/{case.pk}/corrections/"
    for page in (url, f"/posts/{post.pk}/"):
        assert "Deleted Payment “Monero”" in html.unescape(member.get(page).text)
    assert member.post(f"/edits/{edit}/undo/", {"back": "//elsewhere.example/"}).url == url
    assert "Undone by owner" in member.get(url).text
    assert "undone already" in member.post(f"/edits/{edit}/undo/", follow=True).text


def test_query_counts_do_not_grow_with_the_corrections(mine, member, case, post, ingest):
    def counts():
        for url in (f"/cases/{case.pk}/corrections/", f"/posts/{post.pk}/", f"/threads/{post.thread_id}/"):
            with CaptureQueriesContext(connection) as queries:
                member.get(url)
            yield len(queries)

    mine.change(post, "черепашки", "service")
    before = list(counts())
    ingest(*({"post_id": f"r{n}", "text": f"ответ {n}", "thread_title": ADVERT["thread_title"]} for n in range(6)))
    for reply in Post.objects.all():
        page = Editor(member, reply)
        page.send(reply, "undo", edit=page.send(reply, "review")["edit"])
    assert list(counts()) == before


def test_a_malformed_request_is_refused_with_a_reason(mine, member, post):
    for fields, message in [
        ({"start": "1"}, "whole number"),
        ({"start": True}, "whole number"),
        ({"end": 10**30}, "whole number"),
        ({"end": 10**6}, "Select some words"),
        ({"start": 9, "end": 3}, "Select some words"),
        ({"start": 0, "end": 90}, "cross a line"),
        ({"part": "raw"}, "“part” must be"),
        ({"revision": None}, "“revision” must be"),
        ({"shown": 1}, "must be a list"),
        ({"stance": "maybe"}, "cannot have the stance"),
        ({"value": "x" * 501}, "at most"),
        ({"old": []}, "JSON object"),
        ({"old": {"start": 5, "end": 10**6, "label": "url"}}, "within the post"),
    ]:
        whole = {"part": "body", "start": 0, "end": 5, "label": "service"} | fields
        assert message in mine.send(post, "change", 400, **whole)["message"]
    assert "no such edit" in mine.send(post, "undo", 400, edit=5)["message"]
    assert (
        "None of those" in mine.change(post, "VPS", "service", path="likes/apply", places=["²"], status=400)["message"]
    )
    for path in ("change", "review", "undo", "likes", "likes/apply"):
        for body in (b"{", b"[]", b"\xff", b"[" * 100_000):
            assert member.post(f"/posts/{post.pk}/{path}/", body, "application/json").status_code == 400
    assert not Edit.objects.exists()


def test_it_requires_a_post_with_its_csrf_token(owner, post):
    client = Client(enforce_csrf_checks=True)
    client.force_login(owner)
    for path in ("change", "review", "undo", "likes/apply"):
        url = f"/posts/{post.pk}/{path}/"
        assert (client.get(url).status_code, client.post(url, {}, "application/json").status_code) == (405, 403)
