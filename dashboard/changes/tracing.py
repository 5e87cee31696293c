"""Follows a provider's values through its posts. Silence drops nothing: a value ends only when a later version of its
advert lacks its words, or when the seller says so."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from dashboard.changes.adverts import NEWS, Advert, Adverts, likeness
from dashboard.changes.bumps import only_lifts
from dashboard.changes.comparing import differs, rereadings, take_predecessor
from dashboard.changes.ordering import as_they_came
from dashboard.changes.records import BACK, DROPPED, EDIT, NEW, REPLACED, REPOST, WITHDRAWN, Change, Entry
from dashboard.changes.repricing import repriced
from dashboard.changes.statements import PRICE, RULE, Fact, Statement, Version, words_of
from dashboard.claims import Ending
from dashboard.lexicon.terms import CaseTerms
from dashboard.models import Post, Span
from extraction.amending import PERSON
from extraction.lexicon import country_name

# A repost with a new date line is still a bump.
_BUMP_LIKENESS = 0.9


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
        for post in as_they_came(posts):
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
            gone = [one for one in advert.stated.values() if differs(one, earlier, version)]
            come = [one for one in version.stated.values() if differs(one, version, earlier)]
        for one in list(advert.stated.values()) if is_edit else ():
            if one not in gone and not one.span.identifier_id and rereadings(one, version):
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
        if not changes and not is_edit and (repeats or only_lifts(version)):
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
            before = take_predecessor(one, gone, come) or self._overrule(one, advert, ending)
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


def _change(how: str, statement: Statement) -> Change:
    return Change(how=how, subject=statement.subject, value=statement.english)
