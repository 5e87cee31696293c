"""From the accounts that share a clue to the evidence for each pair of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, product

from dashboard.bulk import batches
from dashboard.linking import adverts, domains, evidence, likenesses
from dashboard.linking.clues import Kind
from dashboard.linking.evidence import Evidence, Side, piece
from dashboard.linking.sightings import Sighting
from dashboard.linking.spelling import ADDRESS_KINDS, contact_of, domain_of
from dashboard.models import Account, Holding, Post
from dashboard.models.links import Clue
from dashboard.wording import kind_name

Pair = tuple[int, int]
_ESCROWS_NAME = re.compile(r"escrow|garant(?!i)|guarantor|middleman|arbit[er]r?(?!a[gz])")
_IDENTIFIERS_A_CLUE = 6
# So many different addresses of people who show no other tie to a domain make it a public server.
_TENANTS = 2


class Ties:
    """Judges the pairs in which one account is `wanted` and one is a provider."""

    def __init__(self, groups: list[list[Clue]], wanted: set[int], common: set[str]) -> None:
        self.wanted, self.common = wanted, common
        self.accounts: dict[int, Account] = {}
        for ids in batches({clue.account_id for group in groups for clue in group}, 5000):
            self.accounts |= Account.objects.defer("reasons").in_bulk(ids)
        self.groups = [group for group in groups if any(self._pairs(group))]
        self.sightings: dict[tuple[int, int], Sighting] = {}
        held = (clue for group in self.groups for clue in group if clue.kind not in (Kind.ADVERT, Kind.NAME))
        for clues in batches(held, 500):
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
            found[pair] |= {tie["says"]: tie for tie in _same_advert(counts)}
        return {pair: list(ties.values()) for pair, ties in found.items() if ties}

    def _pairs(self, group: list[Clue]) -> Iterator[tuple[Clue, Clue]]:
        for one, other in combinations(sorted(group, key=lambda clue: clue.account_id), 2):
            pair = (one.account_id, other.account_id)
            if not self.wanted.isdisjoint(pair) and any(self.accounts[pk].provider_id for pk in pair):
                yield one, other

    def _seen(self, clue: Clue) -> list[Sighting]:
        # A clue outlives its holding until its own account's turn comes.
        sightings = (self.sightings.get((clue.account_id, pk)) for pk in clue.records[:_IDENTIFIERS_A_CLUE])
        return [one for one in sightings if one and contact_of(one.identifier) not in self.common]

    def _judge(self, one: Clue, other: Clue, group: list[Clue]) -> Iterator[Evidence]:
        if one.kind == Kind.NAME:
            yield from likenesses.of_names(self.accounts[one.account_id], self.accounts[other.account_id])
        elif one.kind == Kind.DOMAIN:
            yield from self._same_domain(one, other, group)
        else:
            for first, second in product(self._seen(one), self._seen(other)):
                yield from (_same_contact if one.kind == Kind.CONTACT else likenesses.of_handles)(first, second)

    def _same_domain(self, one: Clue, other: Clue, group: list[Clue]) -> Iterator[Evidence]:
        first, second = self._best_standing(one, other), self._best_standing(other, one)
        if not first or not second or not (first[1].holding.claims or second[1].holding.claims):
            return
        domain = domain_of(first[1].identifier) or ""
        strong = domains.is_strong(domain, first[0], second[0])
        if strong is None or f"domain:{domain}" in self.common:
            return
        if first[1].identifier == second[1].identifier and first[1].identifier.kind in ADDRESS_KINDS:
            return  # the contact itself says more
        if domains.Standing.GUEST in (first[0], second[0]) and self._has_tenants(group, one):
            return
        strong = strong and first[1].holding.claims and second[1].holding.claims
        says = f"Both give {domain} as their own domain" if strong else f"Both give the domain {domain}"
        yield piece(evidence.DOMAIN, says, [first[2], second[2]], strong, f"domain:{domain}")

    def _best_standing(self, clue: Clue, other: Clue) -> tuple[domains.Standing, Sighting, Side] | None:
        standings = [
            (standing, sighting, sighting.side(span))
            for sighting in self._seen(clue)
            if (span := sighting.given_as_own(self.accounts[other.account_id]))
            and (standing := domains.standing(sighting, span, domain_of(sighting.identifier) or "")) is not None
            and (sighting.holding.claims or standing >= domains.Standing.GIVEN)
        ]
        return max(standings, key=lambda one: (one[1].holding.claims, one[0]), default=None)

    def _has_tenants(self, group: list[Clue], host: Clue) -> bool:
        best = filter(None, (self._best_standing(clue, host) for clue in group))
        return len({one.identifier.pk for standing, one, _ in best if standing == domains.Standing.GUEST}) >= _TENANTS


def _same_contact(first: Sighting, second: Sighting) -> Iterator[Evidence]:
    identifier, claims = first.identifier, (first.holding.claims, second.holding.claims)
    if not any(claims) or (_ESCROWS_NAME.search(identifier.value) and not _ESCROWS_NAME.search(first.account.name)):
        return
    if (one := first.given_as_own(second.account)) and (other := second.given_as_own(first.account)):
        named = f"{kind_name(identifier.kind)} {identifier.value}"
        says = f"Both claim {named}" if all(claims) else f"Both give {named}, but only one clearly as their own"
        sides = [first.side(one), second.side(other)]
        yield piece(evidence.CONTACT, says, sides, all(claims), contact_of(identifier) or "")


def _same_advert(shared: Counter[Pair]) -> Iterator[Evidence]:
    candidates = [pair for pair, count in shared.most_common(3) if count >= adverts.LEAST_SHARED_HASHES]
    posts = Post.objects.in_bulk({pk for pair in candidates for pk in pair})
    # Within one thread, a copy is a quote that has lost its markup.
    overlaps = [
        (adverts.overlap(posts[one], posts[other]), one, other)
        for one, other in candidates
        if one in posts and other in posts and posts[one].thread_id != posts[other].thread_id
    ]
    if overlaps and (best := max(overlaps))[0] >= adverts.LEAST_OVERLAP:
        sides = [Side(value="", post=pk, identifier=None) for pk in best[1:]]
        yield piece(evidence.ADVERT, f"Their adverts share {best[0]:.0%} of their wording", sides)
