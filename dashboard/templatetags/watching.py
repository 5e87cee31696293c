from typing import Any

from django import template

from dashboard.changes.timeline import describe
from dashboard.models import Identifier, Provider
from dashboard.watching import watches

register = template.Library()
register.filter("described", describe)
register.simple_tag(watches.unseen_count)


@register.inclusion_tag("parts/watch_button.html", takes_context=True)
def watch_button(context: template.Context, record: Identifier | Provider) -> dict[str, Any]:
    is_provider = isinstance(record, Provider)
    found = (
        watches.watches_of_provider(record) if isinstance(record, Provider) else watches.watches_of_identifier(record)
    )
    return {
        "route": "watch-provider" if is_provider else "watch-identifier",
        "pk": record.pk,
        "is_watched": found.exists(),
        "can_edit": context.get("can_edit"),
    }
