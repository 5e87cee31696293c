"""Tells which earlier post a post is a new version of."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import islice

from dashboard.changes.statements import Statements, Version

# Below this, "New server in Latvia" and "New server in Poland" would be versions of one advert.
_FEWEST_WORDS = 12
# The share of their words that two versions have in common.
_LEAST_LIKENESS = 0.65
# A reply is an advert in its own right when it states so many kinds of value.
_FEWEST_SUBJECTS = 3
# A seller reposts a recent advert. Comparing with no others keeps the work linear.
_RECENT = 20
# Copies that appear together are one campaign, each fitted to its board.
_CAMPAIGN = timedelta(days=1)
# What the seller has done. "Домены добавляете сами" tells a buyer what to do.
NEWS = re.compile(
    r"\b(?:new|added|launch\w*|introduc\w+|нов(?:ы[ейх]|ая|ое|ую|инк\w+)|появил\w+"
    r"|добав(?:ил\w*|лен\w*|ляем|ляю)|запу(?:стил\w*|щен\w*|скаем|скаю|ск))\b"
)


@dataclass(eq=False)
class Advert:
    """A post with its edits and reposts."""

    latest: Version
    # A whole offer, as against a reply or a piece of news.
    is_whole: bool
    stated: Statements = field(default_factory=dict)
    threads: set[int] = field(default_factory=set)


class Adverts:
    """Those of one provider. Give it the posts in order."""

    def __init__(self) -> None:
        self.by_identity: dict[str, Advert] = {}
        self.by_thread: dict[int, Advert] = {}
        # Each account's whole adverts, the most recently posted last.
        self.recent: defaultdict[int | None, dict[Advert, None]] = defaultdict(dict)

    def of(self, version: Version) -> Advert:
        """The advert's `latest` is the version before this one, or this one if it is the first."""
        post = version.post
        advert = self.by_identity.get(post.identity) or self._reposted(version) or Advert(version, _is_whole(version))
        self.by_identity[post.identity] = advert
        advert.threads.add(post.thread_id)
        if post.opens_thread:
            self.by_thread[post.thread_id] = advert
        if advert.is_whole:
            recent = self.recent[post.account_id]
            recent[advert] = recent.pop(advert, None)
        return advert

    def _reposted(self, version: Version) -> Advert | None:
        post = version.post
        if not post.is_offer or len(version.words) < _FEWEST_WORDS:
            return None
        candidates = list(islice(reversed(self.recent[post.account_id]), _RECENT))
        if (opening := self.by_thread.get(post.thread_id)) and opening.latest.post.account_id == post.account_id:
            candidates.insert(0, opening)
        alike = [(share, advert) for advert in candidates if (share := likeness(advert.latest, version))]
        ranked = sorted(alike, key=lambda pair: (post.thread_id not in pair[1].threads, -pair[0]))
        return next((advert for _, advert in ranked if not _is_sibling(advert, version)), None)


def likeness(one: Version, other: Version) -> float:
    """Zero for posts that are too unlike to be versions of each other."""
    fewer, more = sorted((len(one.words), len(other.words)))
    if not fewer or fewer < _LEAST_LIKENESS * more:
        return 0
    common = len(one.words & other.words)
    share = common / (fewer + more - common)
    return share if share >= _LEAST_LIKENESS else 0


def _is_whole(version: Version) -> bool:
    subjects = {statement.subject for statement in version.stated.values()} - {""}
    return version.post.is_offer and (version.post.opens_thread or len(subjects) >= _FEWEST_SUBJECTS)


def _is_sibling(advert: Advert, version: Version) -> bool:
    """Whether it is another offer from the same template, which stands beside the advert and does not replace it."""
    earlier, post = advert.latest, version.post
    gone = [one for fact, one in earlier.stated.items() if one.subject and not version.count(one.words)]
    if not any(one.fact not in version.stated for one in gone):
        return False
    come = [one for fact, one in version.stated.items() if fact not in earlier.stated]
    offered = ("location", "service")
    if all(any(one.subject in offered and NEWS.search(one.line.casefold()) for one in side) for side in (gone, come)):
        return True
    if post.thread_id == earlier.post.thread_id:
        return False
    if post.date and earlier.post.date and post.date - earlier.post.date < _CAMPAIGN:
        return True
    # A reply in somebody's thread is fitted to what they asked for.
    if not post.opens_thread:
        return post.thread.starter_id != post.account_id
    title, earlier_title = post.thread.title.casefold(), earlier.post.thread.title.casefold()
    return (
        title != earlier_title
        and any(one.subject in offered for one in gone)
        and any(one.subject in offered for one in come)
    )
