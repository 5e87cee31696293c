"""From the accounts that share a clue to the evidence for each pair of them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, product

from dashboard.bulk import batches
from dashboard.holdings import ESCROWS_NAME
from dashboard.linking import evidence, likenesses
from dashboard.linking.clues import Kind, is_of_interest
from dashboard.linking.copies import same_advert
from dashboard.linking.domains import same_domain
from dashboard.linking.evidence import Evidence, piece
from dashboard.linking.sightings import Sighting
from dashboard.linking.spelling import contact_of
from dashboard.models import Account, Clue, Holding
from dashboard.wording import kind_name
from extraction.values.owner_cues import ESCROW

Pair = tuple[int, int]
_IDENTIFIERS_A_CLUE = 6
# A contact that so many give is as likely a service's as one person's.
_A_CROWD = 5


class Ties:
    """Judges the pairs in which one account is `wanted` and one seems to sell hosting."""

    def __init__(self, groups: list[list[Clue]], wanted: set[int], common: set[str]) -> None:
        self.wanted, self.common = wanted, common
        self.accounts: dict[int, Account] = {}
        for ids in batches({clue.account_id for group in groups for clue in group}, 5000):
            self.accounts |= Account.objects.defer("reasons").in_bulk(ids)
        self.groups = [group for group in groups if any(self._pairs(group))]
        self.sightings: dict[tuple[int, int], Sighting] = {}
        held = (clue for group in self.groups for clue in group if clue.kind not in (Kind.ADVERT, Kind.NAME))
        # Few at a time, since the database tries every account with every identifier.
        for clues in batches(held, 60):
            holdings = Holding.objects.filter(
                account__in={clue.account_id for clue in clues},
                identifier__in={pk for clue in clues for pk in clue.records[:_IDENTIFIERS_A_CLUE]},
            )
            for one in holdings.select_related("identifier"):
                self.sightings[one.account_id, one.identifier_id] = Sighting(one, self.accounts[one.account_id])

    def by_pair(self) -> dict[Pair, list[Evidence]]:
        found: defaultdict[Pair, dict[str, Evidence]] = defaultdict(dict)
        shared: defaultdict[Pair, Counter[Pair]] = defaultdict(Counter)
        for group in self.groups:
            for one, other in self._pairs(group):
                pair = (one.account_id, other.account_id)
                if one.kind == Kind.ADVERT:
                    shared[pair].update(product(one.records, other.records))
                else:
                    found[pair] |= {tie["says"]: tie for tie in self._judge(one, other, group)}
        for pair, counts in shared.items():
            found[pair] |= {tie["says"]: tie for tie in same_advert(self.accounts[pair[0]].case_id, counts)}
        pieces = {
            pair: [one for one in ties.values() if one["markable"] not in self.common] for pair, ties in found.items()
        }
        return {pair: kept for pair, kept in pieces.items() if kept}

    def _pairs(self, group: list[Clue]) -> Iterator[tuple[Clue, Clue]]:
        for one, other in combinations(sorted(group, key=lambda clue: clue.account_id), 2):
            pair = (one.account_id, other.account_id)
            if not self.wanted.isdisjoint(pair) and any(is_of_interest(self.accounts[pk]) for pk in pair):
                yield one, other

    def _seen(self, clue: Clue) -> list[Sighting]:
        # A clue outlives its holding until its own account's turn comes.
        sightings = (self.sightings.get((clue.account_id, pk)) for pk in clue.records[:_IDENTIFIERS_A_CLUE])
        return [one for one in sightings if one and contact_of(one.identifier) not in self.common]

    def _judge(self, one: Clue, other: Clue, group: list[Clue]) -> Iterator[Evidence]:
        if one.kind == Kind.NAME:
            yield from likenesses.of_names(self.accounts[one.account_id], self.accounts[other.account_id])
        elif one.kind == Kind.DOMAIN:
            yield from same_domain(self._seen(one), self._seen(other), list(map(self._seen, group)))
        else:
            for first, second in product(self._seen(one), self._seen(other)):
                if one.kind == Kind.CONTACT:
                    yield from _same_contact(first, second, len(group))
                else:
                    yield from likenesses.of_handles(first, second)


def _same_contact(first: Sighting, second: Sighting, sharers: int) -> Iterator[Evidence]:
    identifier, claims = first.identifier, (first.holding.claims, second.holding.claims)
    if not any(claims) or ESCROWS_NAME.search(identifier.value):
        return
    if (ones := first.places(second.account)) and (others := second.places(first.account)):
        # A seller must be reachable, so their only contact is theirs however they word it.
        best = ((first, ones[0]), (second, others[0]))
        plain = [(place.is_plain and place.is_direct) or len(one.contacts) == 1 for one, place in best]
        doubt = ""
        if not all(claims + tuple(plain)):
            doubt = ", but not both clearly as their own"
        elif sharers >= _A_CROWD:
            doubt = f", and so do {sharers - 2} other accounts"
        elif identifier.holdings.filter(ground=ESCROW, account__provider__isnull=False).exists():
            doubt = ", but another seller names it as an escrow's"
        says = f"Both {'give' if doubt else 'claim'} {kind_name(identifier.kind)} {identifier.value}{doubt}"
        sides = [first.side(ones[0]), second.side(others[0])]
        yield piece(evidence.CONTACT, says, sides, not doubt, contact_of(identifier) or "")
