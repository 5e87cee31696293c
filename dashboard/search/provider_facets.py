"""Keeps a provider's entry and prices in step with its profile."""

from datetime import date
from typing import Any

from django.db.models import F, TextField, Value
from django.db.models.functions import Concat

from dashboard.bulk import insert_rows
from dashboard.bulletproof import indicator
from dashboard.claims import Claim, earlier_identifiers, is_current
from dashboard.lexicon.terms import CaseTerms
from dashboard.models import Case, Holding, Post, PostEntry, Provider, ProviderEntry, ProviderPrice
from dashboard.search.entries import OFFER
from dashboard.search.facts import Fact, facts_of
from dashboard.search.prices import SIDELINE, price_fields
from dashboard.search.rates import Rates
from dashboard.summaries import brief
from dashboard.wording import in_english
from extraction.lexicon import country_name
from extraction.text.words import fold
from extraction.values.goods import SIDELINES


def update_facets(case: Case, provider: Provider, terms: CaseTerms) -> None:
    """Called with the case locked, once the provider's profile is saved."""
    accounts = list(provider.accounts.values_list("source", "name", "seller_score"))
    evidence = _evidence(provider)
    sources = [Fact("source", str(source)) for source, _, _ in accounts]
    level = Fact("bulletproof", indicator(provider.profile, terms).level)
    facts = {fact.mark: fact for fact in [*evidence, *sources, level]}
    summary = provider.summary
    services = [in_english("service", claim["value"], {}) for claim in summary["services"]]
    countries = list(map(country_name, summary["countries"]))
    words = [provider.name, *(name for _, name, _ in accounts), *services, *countries]
    words += [one["value"] for one in (*summary["abuse"], *summary["contacts"])]
    ProviderEntry(
        provider_id=provider.pk,
        case_id=case.pk,
        name=provider.name.casefold(),
        services=" ".join(services[:4]).casefold() or None,
        countries=" ".join(countries[:4]) or None,
        abuse=len(summary["abuse"]) or None,
        contacts=len(summary["contacts"]) or None,
        first_seen=summary["first_seen"] and date.fromisoformat(summary["first_seen"][:10]),
        last_seen=summary["last_seen"] and date.fromisoformat(summary["last_seen"][:10]),
        score=max((score for _, _, score in accounts), default=0),
        facts="\n".join(fact.line for fact in facts.values()),
        marks=" ".join(facts),
        words=" ".join(map(fold, " ".join(words).split())),
        evidence={fact.mark: cited for fact, cited in reversed(evidence.items())},
    ).save()
    _update_prices(case, provider, terms)
    # The mark only narrows a search, which asks the post itself too. So it need never be taken off.
    offers = Post.objects.filter(account__provider=provider, is_offer=True)
    unmarked = PostEntry.objects.filter(post__in=offers).exclude(marks__contains=OFFER)
    unmarked.update(marks=Concat(F("marks"), Value(f" {OFFER}"), output_field=TextField()))


def _evidence(provider: Provider) -> dict[Fact, str | int]:
    """Each current fact, with the claim that states it most often or an identifier of its kind."""
    evidence: dict[Fact, str | int] = {}
    for label, claims in provider.profile.items():
        for claim in filter(is_current, claims):
            for fact in facts_of(label, claim["value"], claim["details"]):
                evidence.setdefault(fact, claim["key"])
    claimed = Holding.objects.filter(account__provider=provider, claims=True).order_by("identifier")
    dropped = earlier_identifiers(provider.summary)
    for pk, kind in claimed.values_list("identifier", "identifier__kind"):
        if pk not in dropped:
            evidence.setdefault(Fact("kind", kind), pk)
    return evidence


def _update_prices(case: Case, provider: Provider, terms: CaseTerms) -> None:
    rates = Rates(case)
    sold = {claim["value"] for claim in provider.summary["services"]}
    sells_more = any(terms.is_term("service", service) for service in sold - SIDELINES)

    def stored(claim: Claim) -> dict[str, Any]:
        return brief(claim) | ({SIDELINE: True} if sells_more and claim["details"].get("service") in SIDELINES else {})

    prices: list[Any] = [
        ProviderPrice(case_id=case.pk, provider_id=provider.pk, claim=stored(claim), **fields)
        for claim in filter(is_current, provider.profile.get("price", []))
        if (fields := price_fields(rates, claim["value"], claim["details"], claim["last_seen"]))
    ]
    ProviderPrice.objects.filter(provider=provider).delete()
    insert_rows(prices)
