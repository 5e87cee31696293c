from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from dashboard.correcting.corrections import Change, correct
from dashboard.correcting.snapping import snap, word_places
from dashboard.models import Edit, Post
from extraction.text.markup import clean

PIECES = [
    *("vps", "Сервер", "35", "$", " ", " ", "\r\n", "\n", "\xa0", "😀", "👨🏿‍🔧", "🇳🇱", "❤️", "и\u0306"),
    *("&amp;", "&nbsp;", "&#x1F600;", "&nvlt;", "&fjlig;", "&", "[b]", "[/b]", "<br>", "<td>", "[quote]", "[/quote]"),
    *("[url=http://a.example]", "[/url]", "[spoiler=Цены]", "[/spoiler]"),
]


def test_a_correction_comes_back_from_the_raw_body_at_its_words(case, owner, ingest):
    ingest({"text": "up"})

    @settings(max_examples=80, suppress_health_check=list(HealthCheck))
    @given(st.lists(st.sampled_from(PIECES), min_size=3, max_size=14).map("".join), st.data(), st.booleans())
    def holds(raw, data, exact):
        text = clean(raw).text
        assume(word_places(text))
        first = data.draw(st.sampled_from(word_places(text)))
        start = data.draw(st.integers(first[0], first[1] - 1))
        start, end = snap(text, start, data.draw(st.integers(start + 1, f"{text}\n".index("\n", start))), exact)
        Edit.objects.all().delete()
        Post.objects.update(raw=raw, cleaned=text, markup=None)
        post = Post.objects.get()
        row = correct(case, owner, [Change(post, "body", start, end, "nickname")], "").edit.corrections.get()
        span = post.spans.get(tagger="person")
        assert span.words == row.words
        assert clean(raw).offsets.to_raw(span.start, span.end) == (row.start, row.end)
        # An entity of two characters is taken whole.
        slack = "&nvlt;" in raw or "&fjlig;" in raw
        assert start - slack <= span.start <= start and end <= span.end <= end + slack

    holds()
