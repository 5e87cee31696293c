"""A provider's profile."""

from itertools import filterfalse
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from dashboard.claims import Claim, Profile, earlier_identifiers, is_current
from dashboard.models import Account, Holding, Identifier, Provider, Span
from dashboard.profiles import show_corrections
from dashboard.views.common import find
from dashboard.watching.lists.listings import matches_of
from dashboard.wording import LABEL_NAMES, label_name
from extraction.amending import PERSON
from extraction.text.readable import QUOTE
from extraction.values.stance import ALLOWED, FORBIDDEN

# A page that listed every value of a provider with years of posts could be neither read nor drawn quickly.
_MOST_SHOWN = 60


class Section(NamedTuple):
    heading: str
    label: str
    claims: list[Claim]
    unshown: int
    style: str
    # Those that are no longer current.
    earlier: list[Claim]
    current_count: int


def profile(request: HttpRequest, pk: int) -> HttpResponse:
    provider = find_provider(request, pk)
    limit = None if "all" in request.GET else _MOST_SHOWN
    confirming = Span.objects.filter(
        identifier=OuterRef("identifier"), post__account=OuterRef("account"), tagger=PERSON
    )
    holdings = (
        Holding.objects.filter(account__provider=provider)
        .select_related("identifier")
        .annotate(confirmed=Exists(confirming.exclude(region=QUOTE).exclude(details__has_key="disowned")))
        .order_by("identifier__kind", "identifier__value")
    )
    endings = earlier_identifiers(provider.summary)
    claimed = [holding for holding in holdings if holding.claims and holding.identifier_id not in endings]
    earlier = [(one, endings[one.identifier_id]) for one in holdings if one.claims and one.identifier_id in endings]
    listings = matches_of(provider)
    listed = [listing for listing in listings if not listing.is_routing]
    contacts = [holding for holding in claimed if holding.identifier.kind not in Identifier.WEB_KINDS]
    addresses = [holding for holding in claimed if holding.identifier.kind in Identifier.WEB_KINDS]
    others = [
        holding for holding in holdings if not holding.claims and holding.identifier.kind not in Identifier.WEB_KINDS
    ]
    context = provider_context(provider) | {
        "subtab": "profile",
        **_sections(provider.profile, limit),
        "contacts": contacts,
        "addresses": addresses[:limit],
        "unshown_addresses": len(addresses) - len(addresses[:limit]),
        "others": others[:limit],
        "earlier": earlier,
        "own_listings": [listing for listing in listed if listing.own],
        "mentioned_listings": [listing for listing in listed if not listing.own],
        "networks": [listing for listing in listings if listing.is_routing and listing.own],
        "first_few": f":{limit or ''}",
    }
    return render(request, "profile.html", context)


def find_provider(request: HttpRequest, pk: int) -> Provider:
    # A merge takes a provider's row away, and its address must still lead somewhere.
    merged = Account.objects.visible_to(request.user).filter(own_provider_id=pk, provider__isnull=False)
    try:
        provider = find(request, Provider, pk, "case")
    except Http404:
        provider = find(request, Provider, merged.values_list("provider", flat=True).first() or pk, "case")
    if show_corrections(provider.case):
        provider.refresh_from_db(fields=["profile", "summary"])
    return provider


def provider_context(provider: Provider) -> dict[str, Any]:
    accounts = list(provider.accounts.select_related("source").order_by("pk"))
    return {"case": provider.case, "tab": "providers", "provider": provider, "accounts": accounts}


def _sections(profile: Profile, limit: int | None) -> dict[str, Any]:
    def section(heading: str, label: str, claims: list[Claim] | None = None, style: str = "") -> Section:
        claims = profile.get(label, []) if claims is None else claims
        current, earlier = list(filter(is_current, claims)), list(filterfalse(is_current, claims))
        unshown = len(claims) - len(current[:limit]) - len(earlier[:limit])
        return Section(heading, label, current[:limit], unshown, style, earlier[:limit], len(current))

    def uses(stance: str | None) -> list[Claim]:
        return [claim for claim in profile.get("content", []) if claim["details"].get("stance") == stance]

    prices = sorted(
        profile.get("price", []), key=lambda claim: (claim["details"].get("currency", "~"), float(claim["value"]))
    )
    details = [
        section("Payment methods", "payment_method"),
        section("Terms", "service_detail"),
        section("Specifications", "tech_spec"),
        section("Support", "support"),
        section("Ways to get in touch", "channel"),
        section("Names in the offers", "nickname"),
        section("Uses named without a rule", "content", uses(None)),
        *(section(label_name(label), label) for label in sorted(profile.keys() - LABEL_NAMES.keys())),
    ]
    return {
        "main_sections": [
            section("Services", "service"),
            section("Locations", "location"),
            section("Allowed uses", "content", uses(ALLOWED), ALLOWED),
            section("Forbidden uses", "content", uses(FORBIDDEN), FORBIDDEN),
        ],
        "prices": section("Offers", "price", prices),
        "detail_sections": [one for one in details if one.claims or one.earlier],
    }
