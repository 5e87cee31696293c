"""Follows a provider's values through its posts. Silence drops nothing: a value ends only when a later version of its
advert lacks its words, or when the seller says so."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime

from dashboard.changes.adverts import NEWS, Advert, Adverts, likeness
from dashboard.changes.records import BACK, DROPPED, EDIT, NEW, REPLACED, REPOST, WITHDRAWN, Change, Entry
from dashboard.changes.repricing import repriced
from dashboard.changes.statements import PRICE, RULE, Fact, Statement, Version, words_of
from dashboard.claims import Ending
from dashboard.models import Post, Span
from dashboard.terms import CaseTerms
from extraction.amending import PERSON
from extraction.lexicon import country_name

_UNDATED = datetime.max.replace(tzinfo=UTC)
# A repost with a new date line is still a bump.
_BUMP_LIKENESS = 0.9
_LONGEST_BUMP = 60
_BUMP = re.compile(
    r"""\W* (?: (?: up+ | bump\w* | ttt | we | are | still | here | online | available | selling | open | working
                  | а+п+\w{0,2} | вверх | подним\w+ | тем[ау] | вс[её] | ещ[её] | актуальн\w+ | работаем | онлайн
                  | (?:в|на)\ (?:работе|строю|сети|связи|наличии) ) \b\W* )+""",
    re.VERBOSE,
)


class History:
    def __init__(self, posts: Iterable[Post], spans: Mapping[int, list[Span]], terms: CaseTerms) -> None:
        self.entries: dict[int, Entry] = {}
        self.endings: dict[Fact, Ending] = {}
        # Read in an earlier version of a post from words that its later version has too, and reads otherwise.
        self.misread: set[Fact] = set()
        # For each value, the adverts and replies on which it rests. Empty once it has ended.
        self._standing: defaultdict[Fact, dict[Advert, None]] = defaultdict(dict)
        self._terms = terms
        self._adverts = Adverts()
        self._texts: set[tuple[int | None, int, str]] = set()
        self._words: set[str] = set()
        for post in _as_they_came(posts):
            if entry := self._read(Version(post, spans.get(post.pk, []))):
                self.entries[post.pk] = entry

    def _read(self, version: Version) -> Entry:
        post, advert = version.post, self._adverts.of(version)
        earlier, advert.latest = advert.latest, version
        is_edit = earlier is not version and earlier.post.identity == post.identity
        ending = Ending(
            post=post.pk,
            date=post.date.isoformat() if post.date and not (is_edit and post.date == earlier.post.date) else None,
        )
        if earlier is version:
            gone, come = [], [one for one in version.stated.values() if self._is_news(one)]
        else:
            gone = [one for one in advert.stated.values() if _differs(one, earlier, version)]
            come = [one for one in version.stated.values() if _differs(one, version, earlier)]
        for one in list(advert.stated.values()) if is_edit else ():
            if one not in gone and not one.span.identifier_id and _rereadings(one, version):
                self.misread.add(one.fact)
                self._standing[advert.stated.pop(one.fact).fact].pop(advert, None)
        changes = self._apply(advert, gone, come, ending)
        if not is_edit and version.around:
            self._stand(Advert(version, False, threads={post.thread_id}), version.around.keys() - self.endings.keys())
        entry = Entry(changes=changes) if changes else Entry()
        if earlier is not version:
            entry |= Entry(previous=earlier.post.pk, version=EDIT if is_edit else REPOST)
        repeats = (post.account_id, post.thread_id, post.digest) in self._texts
        if earlier is not version:
            repeats = not (is_edit or gone or come) and likeness(earlier, version) >= _BUMP_LIKENESS
        if not changes and not is_edit and (repeats or _only_lifts(version)):
            entry["bump"] = True
        self._texts.add((post.account_id, post.thread_id, post.digest))
        if post.is_offer:
            self._words |= version.words
        return entry

    def _is_news(self, statement: Statement) -> bool:
        """Words that earlier offers had are not new because the extractor has only now seen a value in them."""
        if statement.fact in self._standing or statement.subject in (PRICE, RULE) or not statement.words:
            return True
        is_aside = statement.subject == "service" and not statement.span.post.opens_thread  # replies speak of servers
        if is_aside and not NEWS.search(statement.line.casefold()):
            return False
        return bool(statement.span.identifier_id) or not words_of(statement.words) <= self._words

    def _apply(self, advert: Advert, gone: list[Statement], come: list[Statement], ending: Ending) -> list[Change]:
        version, changes = advert.latest, []
        for one in gone:
            del advert.stated[one.fact]
            # What the seller said in passing in the same thread goes with the advert.
            passing = [other for other in self._standing[one.fact] if advert.is_whole and not other.is_whole]
            self._end(one.fact, [advert, *(other for other in passing if other.threads & advert.threads)], ending)
        for fact, one in version.withdrawn.items():
            ended = [] if fact in version.stated else self._covered_by(one)
            for other in ended:
                self._end(other, list(self._standing[other]), ending)
            changes += [_change(WITHDRAWN, one)] if ended and one.subject else []
        gone = list(filter(self._is_worth_telling, gone))
        for one in come:
            before = _take_predecessor(one, gone, come) or self._overrule(one, advert, ending)
            before = before or self._reprice(one, advert, ending)
            if not self._is_worth_telling(one):
                continue
            if before:
                changes.append(_change(REPLACED, one) | {"before": before.english})
            elif self._words and not self._standing.get(one.fact):  # the first offer changes nothing
                changes.append(_change(BACK if one.fact in self.endings else NEW, one))
        for one in gone:
            changes.append(_change(DROPPED, one) | {"elsewhere": bool(self._standing[one.fact])})
        # A value that was withdrawn does not come back because an old advert is bumped.
        self._stand(advert, (version.stated.keys() - self.endings.keys()) | {one.fact for one in come})
        advert.stated |= version.stated
        return changes

    def _covered_by(self, withdrawal: Statement) -> list[Fact]:
        """The standing values that it ends. A country takes its cities along."""
        fact, facts = withdrawal.fact, [withdrawal.fact]
        if fact.label == "location" and fact.qualifier and withdrawal.span.value == country_name(fact.qualifier):
            facts = [
                other for other in self._standing if (other.label, other.qualifier) == (fact.label, fact.qualifier)
            ]
        return [other for other in facts if self._standing.get(other)]

    def _is_worth_telling(self, statement: Statement) -> bool:
        """Words outside the vocabulary are as often the extractor's slip as a new place or rule."""
        span = statement.span
        if not statement.subject or span.identifier_id or span.label == PRICE:
            return bool(statement.subject)
        return span.tagger == PERSON or "country" in span.details or self._terms.is_term(span.label, span.value)

    def _reprice(self, price: Statement, reply: Advert, ending: Ending) -> Statement | None:
        advert = self._adverts.by_thread.get(reply.latest.post.thread_id)
        if price.subject != PRICE or not advert or advert is reply:
            return None
        standing = (one for one in advert.stated.values() if self._standing.get(one.fact))
        if old := repriced(price, reply.latest, standing):
            self._end(old.fact, [other for other in self._standing[old.fact] if other.threads & reply.threads], ending)
        return old

    def _overrule(self, rule: Statement, advert: Advert, ending: Ending) -> Statement | None:
        """Ends the opposite rule in the same thread. Another thread may sell another product."""
        opposite = rule.fact.opposite
        if not opposite or opposite in advert.latest.stated or self._standing.get(rule.fact):
            return None
        overruled = [other for other in self._standing.get(opposite, ()) if other.threads & advert.threads]
        self._end(opposite, overruled, ending)
        return next((other.stated[opposite] for other in overruled if opposite in other.stated), None)

    def _stand(self, advert: Advert, facts: Iterable[Fact]) -> None:
        for fact in facts:
            self._standing[fact][advert] = None
            self.endings.pop(fact, None)

    def _end(self, fact: Fact, adverts: list[Advert], ending: Ending) -> None:
        for advert in adverts:
            self._standing[fact].pop(advert, None)
        if adverts and not self._standing[fact]:
            self.endings.setdefault(fact, ending)


def _as_they_came(posts: Iterable[Post]) -> list[Post]:
    """An edit keeps its post's date, but was made after everything in the upload that held the version before it."""
    posts = sorted(posts, key=lambda post: (not post.superseded, post.captured or post.date or _UNDATED, post.pk))
    latest: dict[int, datetime] = {}
    for post in posts:
        if post.date:
            latest[post.upload_id] = max(post.date, latest.get(post.upload_id, post.date))
    moments: dict[int, datetime] = {}
    ranks: dict[int, tuple[int, int]] = {}
    versions: dict[str, Post] = {}
    for post in posts:
        moment, ranks[post.pk] = post.date or _UNDATED, (0, post.pk)
        if earlier := versions.get(post.identity):
            saved = latest.get(earlier.upload_id, moment) if earlier.upload_id != post.upload_id else moment
            moment = max(moment, saved, moments[earlier.pk])
            ranks[post.pk] = ranks[earlier.pk][0] + 1, post.pk
        moments[post.pk], versions[post.identity] = moment, post
    return sorted(posts, key=lambda post: (moments[post.pk], ranks[post.pk]))


def _differs(statement: Statement, own: Version, other: Version) -> bool:
    """Whether the other version really lacks it. The extractor may read unchanged words in two ways."""
    if statement.fact in other.stated:
        return False
    words = statement.words
    if not words or statement.fact in other.withdrawn or other.count(words) < own.count(words):
        return True
    rereadings = _rereadings(statement, other) if statement.subject in (PRICE, RULE) else []
    return bool(rereadings) and all(one.surroundings != statement.surroundings for one in rereadings)


def _rereadings(statement: Statement, other: Version) -> list[Statement]:
    """The other values that the other version has in the same words."""
    label, words = statement.fact.label, statement.words
    alike = [one for one in other.stated.values() if one.fact.label == label and one.words == words]
    return [] if statement.fact in other.stated else alike


def _take_predecessor(new: Statement, gone: list[Statement], come: list[Statement]) -> Statement | None:
    """Removes from `gone` the value whose place this one has taken, where that is beyond doubt."""

    def slot(one: Statement) -> object:
        if one.subject == RULE:
            return one.fact.value
        if one.subject == PRICE:
            return one.line.casefold().replace(one.words, "")
        return one.subject, one.span.details.get("kind") if one.subject == "contact" else one.span.pk

    if not gone or not new.subject:
        return None
    before = [one for one in gone if slot(one) == slot(new)]
    if len(before) != 1 or sum(slot(one) == slot(new) for one in come) != 1:
        return None
    gone.remove(before[0])
    return before[0]


def _change(how: str, statement: Statement) -> Change:
    return Change(how=how, subject=statement.subject, value=statement.english)


def _only_lifts(version: Version) -> bool:
    words = version.text.strip()
    return not version.post.opens_thread and len(words) <= _LONGEST_BUMP and bool(_BUMP.fullmatch(words))
