from django.urls import reverse

from dashboard.correcting.corrections import mark_reviewed
from dashboard.marks import marked_posts
from tests.samples import ADVERT

ENGLISH = {
    "thread_id": 2,
    "thread_title": "Selling offshore VPS hosting",
    "author": "olha",
    "text": "We offer offshore VPS in Zorbia with a Quexel panel from $9 a month. Order by jabber olha@im.example",
}


def queued(client, case, **filters):
    return [post for post, _ in client.get(reverse("review", args=[case.pk]), filters).context["picked"]]


def authors(posts):
    return sorted(post.account.name for post in posts)


def test_the_queue_filters_and_drops_a_reviewed_post_with_its_near_duplicates(client, case, owner, ingest):
    ingest(ADVERT, ENGLISH, ENGLISH | {"text": ENGLISH["text"] + " Bump"})
    client.force_login(owner)
    assert authors(queued(client, case)) == ["kedr", "olha"]
    assert authors(queued(client, case, language="ru")) == ["kedr"]
    assert authors(queued(client, case, label="content")) == ["kedr"]
    [post] = queued(client, case, provider=case.providers.get(name="olha").pk)
    assert not marked_posts(case, [post])
    mark_reviewed(post, owner, 0)
    assert authors(queued(client, case)) == ["kedr"]
