"""How an account gives an identifier, read in its posts. A link accuses, so it asks more than a profile does."""

from functools import cached_property
from typing import NamedTuple

from django.db.models import F

from dashboard.linking import names
from dashboard.linking.clues import may_sell
from dashboard.linking.evidence import Side
from dashboard.linking.wording import Sentence
from dashboard.models import Account, Holding, Identifier, Span
from extraction.text.readable import QUOTE

_POSTS_READ, _CONTACTS_READ = 4, 20


class Place(NamedTuple):
    span: Span
    sentence: Sentence
    # Whether it is plainly given as the way to its author.
    is_plain: bool

    @property
    def is_direct(self) -> bool:
        return self.span.part == Span.Part.LINK or self.sentence.is_direct


class Sighting:
    def __init__(self, holding: Holding, account: Account) -> None:
        self.holding, self.account, self.identifier = holding, account, holding.identifier

    @cached_property
    def spans(self) -> list[Span]:
        posts = self.holding.posts
        posts = posts[: _POSTS_READ - 1] + posts[-1:]
        # The sum keeps the planner from the identifier's index: an escrow's may have tens of thousands of spans.
        spans = Span.objects.filter(post__in=posts).alias(named=F("identifier") + 0).filter(named=self.identifier.pk)
        spans = spans.exclude(region=QUOTE).select_related("post__thread").order_by("post", "part", "start")
        return [span for span in spans if "disowned" not in span.details]

    @cached_property
    def contacts(self) -> list[Identifier]:
        """Those that the account claims."""
        claimed = Identifier.objects.filter(holdings__account=self.account, holdings__claims=True)
        return list(claimed.exclude(kind__in=Identifier.WEB_KINDS).order_by("pk")[:_CONTACTS_READ])

    def places(self, other: Account) -> list[Place]:
        """Where nothing says that it is a third party's, or the other account's. The plainest come first."""
        # A namesake who signs with their own name is not pointing to anybody.
        is_namesake = (names.stem(other.name) or names.sound(other.name)) in names.sound(self.account.name)
        places = []
        for span in self.spans:
            sentence = Sentence.around(span)
            if sentence.is_about_another or (not is_namesake and sentence.refers_to(other.name)):
                continue
            is_plain = "first_person" in span.details or sentence.is_a_way_to_the_author
            # What a profile would not take for theirs must be offered, not just named.
            is_offered = is_plain and (sentence.is_only_a_contact or span.post.is_offer)
            is_offered = is_offered and not sentence.turns_a_buyer_away
            if self.holding.claims or (is_offered and not _is_in_anothers_sales_thread(span)):
                places.append(Place(span, sentence, is_plain))
        # A customer says "my" and "our" of much that is their host's.
        places = [place for place in places if place.is_direct or may_sell(self.account)]
        return sorted(places, key=lambda place: (not place.is_plain, not place.is_direct))

    def side(self, place: Place | None = None) -> Side:
        post = place.span.post_id if place else self.holding.posts[0]
        return Side(value=self.identifier.value, post=post, identifier=self.identifier.pk)


def _is_in_anothers_sales_thread(span: Span) -> bool:
    starter = span.post.thread.starter
    return starter is not None and starter.provider_id is not None and starter.pk != span.post.account_id
