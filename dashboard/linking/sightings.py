"""How an account gives an identifier, read in its posts. A link accuses, so it asks more than a profile does."""

import re
from functools import cached_property

from dashboard.linking import names
from dashboard.linking.evidence import Side
from dashboard.models import Account, Holding, Identifier, Span
from extraction.text.readable import QUOTE
from extraction.values.owner_cues import OWN, cues_in

_POSTS_READ, _CONTACTS_READ, _REACH = 4, 20, 110
_SENTENCE_END = re.compile(r"[.!?;|]\s|(?<!:)\n")
_SOMEONE_ELSES = re.compile(
    r"""\b(?: partners? | friends? | colleagues? | neighbou?rs? | buddy | vouch\w* | sponsor\w* | suppliers?
      | upstreams? | resell(?:ers?\ of|ing)? | (?:hosted|powered|protected|provided|designed|made)\ (?:by|at|with)
      | thanks\ to | courtesy | (?:cheaper|better|faster)\ than | unlike | customer\ of | moderators?
      | (?:forum|board)(?:'s)?\ (?:chat|channel|rules|admin|staff) | i\ (?:use|host|buy|rent) | avoid | stay\ away
      | партн[её]р\w* | коллег\w+ | друз\w+ | друг[ау]? | сосед\w* | товарищ\w* | ручаюсь | поручусь | спонсор\w*
      | поставщик\w* | ресел+(?:им|ер\w*) | аплинк\w* | хо[сщ]т?[юуи]м?с[ья] | (?:дешевле|лучше),?\ чем
      | (?:чат|канал|правила)\ форума | модератор\w* | (?:идите|обращайтесь)\ к\ (?!нам) | пользуюсь | беру )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# "Escrow accepted through ..." gives the escrow's address. "Escrow accepted, jabber: ..." gives the seller's.
_THROUGH_ESCROW = re.compile(r"(?:escrow|middle ?man|guarantor|гарант(?:а|у|ом|ы)?\b)[^,]*$", re.IGNORECASE)
_FORMERLY = re.compile(
    r"former|previous|\b(?:ex|old|was|aka|same|used to|known as)\b|бывш|ран[ье]|прежн|стар[ыао]|\bбыл|\bт\w+ же",
    re.IGNORECASE,
)
_HEADING_WORDS = 3


class Sighting:
    def __init__(self, holding: Holding, account: Account) -> None:
        self.holding, self.account, self.identifier = holding, account, holding.identifier

    @cached_property
    def spans(self) -> list[Span]:
        posts = self.holding.posts
        posts = posts[: _POSTS_READ - 1] + posts[-1:]
        # Found through their posts: an escrow's contact may have tens of thousands of spans.
        spans = Span.objects.filter(post__in=posts).exclude(region=QUOTE).select_related("post__thread")
        return [
            span
            for span in spans.exclude(identifier=None).order_by("post", "part", "start")
            if span.identifier_id == self.identifier.pk and "disowned" not in span.details
        ]

    @cached_property
    def contacts(self) -> list[Identifier]:
        """Those that the account claims."""
        claimed = Identifier.objects.filter(holdings__account=self.account, holdings__claims=True)
        return list(claimed.exclude(kind__in=Identifier.WEB_KINDS).order_by("pk")[:_CONTACTS_READ])

    def given_as_own(self, other: Account) -> Span | None:
        """The first place where nothing around it says that it is a third party's, or the other account's."""
        for span in self.spans:
            before, after = sentence_around(span)
            names_other = _names(before, other) and not _names(self.account.name, other)
            points_away = _is_someone_elses(before) or (names_other and not _FORMERLY.search(before + after))
            if not points_away and (self.holding.claims or _is_plainly_given(span, before)):
                return span
        return None

    def side(self, span: Span | None = None) -> Side:
        post = span.post_id if span else self.holding.posts[0]
        return Side(value=self.identifier.value, post=post, identifier=self.identifier.pk)


def sentence_around(span: Span) -> tuple[str, str]:
    """The words before and after it. Those that hide a link's target count as before."""
    text = span.post.thread.title if span.part == Span.Part.TITLE else span.post.text
    start = span.end if span.part == Span.Part.LINK else span.start
    before, after = text[max(start - _REACH, 0) : start], text[span.end : span.end + _REACH]
    return _SENTENCE_END.split(before)[-1], _SENTENCE_END.split(after)[0]


def _is_someone_elses(before: str) -> bool:
    cue = _SOMEONE_ELSES.search(before) or _THROUGH_ESCROW.search(before)
    # "Partners are welcome, write to us: ..." comes back to the author.
    return cue is not None and OWN not in cues_in(before[cue.start() :].lower())


def _names(words: str, account: Account) -> bool:
    # Another contact in the same list may well hold the name.
    prose = re.sub(r"\S*(?:@|\w\.\w)\S*", "", words)
    name = names.stem(account.name) or names.sound(account.name)
    return names.is_telling(account.name) and name in "".join(map(names.sound, prose.split()))


def _is_plainly_given(span: Span, before: str) -> bool:
    """As in "Jabber: ...", and not in a thread of someone else's that reads like a seller's."""
    starter = span.post.thread.starter
    as_customer = starter is not None and starter.provider_id is not None and starter.pk != span.post.account_id
    is_field = len(re.findall(r"[^\W\d]+", before)) <= _HEADING_WORDS
    return not as_customer and (is_field or bool(span.details.get("first_person") or _FORMERLY.search(before)))
