"""The panels of a profile that say how bulletproof a provider is, and what people have noted on it."""

from typing import Any

from django import template
from django.utils.safestring import SafeString

from dashboard.bulletproof import indicator
from dashboard.highlight import highlight
from dashboard.lexicon.terms import CaseTerms
from dashboard.models import Post, Provider, Status, Tag
from dashboard.models.notes import LONGEST_NOTE
from dashboard.notes import notes_among, standings
from dashboard.quotes import quote_claims

register = template.Library()
_MOST_SIGNS = 4
_MOST_COUNTER_SIGNS = 2


@register.inclusion_tag("parts/bulletproof.html")
def bulletproof_panel(provider: Provider) -> dict[str, Any]:
    found = indicator(provider.profile, CaseTerms(provider.case))
    signs, counter_signs = found.signs[:_MOST_SIGNS], found.counter_signs[:_MOST_COUNTER_SIGNS]
    quotes = quote_claims(provider.case, [sign.claim for sign in signs + counter_signs])
    return {
        "provider": provider,
        "indicator": found,
        "signs": [(sign, quotes.get(sign.claim["spans"][0])) for sign in signs],
        "counter_signs": [(sign, quotes.get(sign.claim["spans"][0])) for sign in counter_signs],
        "unshown": len(found.signs + found.counter_signs) - len(signs + counter_signs),
    }


@register.inclusion_tag("parts/notes.html", takes_context=True)
def notes_panel(context: template.Context, provider: Provider) -> dict[str, Any]:
    known = Tag.objects.filter(account__case=provider.case_id).order_by("name").values_list("name", flat=True)
    return {
        "provider": provider,
        "accounts": context["accounts"],
        "can_edit": context.get("can_edit"),
        "standing": standings(provider.case, provider)[provider.pk],
        "statuses": Status.Value.choices,
        "known_tags": known.distinct(),
        "notes": notes_among([provider]),
        "longest_note": LONGEST_NOTE,
    }


@register.filter
def with_regions(post: Post) -> SafeString:
    """Its text, with quotes and signatures told from the author's own words."""
    return highlight(post.text, [], regions=post.regions)
