"""The claimed contacts that an identifier could be mistaken for, even if nobody claims the identifier itself."""

from dashboard.linking.clues import Kind, handle_spellings, key_of
from dashboard.linking.likenesses import imitation
from dashboard.models import Clue, Holding, Identifier

_MOST_CANDIDATES, _MOST_SHOWN = 200, 5


def lookalikes_of(identifier: Identifier) -> list[Holding]:
    keys = [key_of(identifier.case_id, Kind.HANDLE, one) for one in handle_spellings(identifier, thorough=True)]
    clues = Clue.objects.filter(key__in=keys)[:_MOST_CANDIDATES]
    candidates = Identifier.objects.filter(case=identifier.case_id, pk__in={pk for one in clues for pk in one.records})
    alike = [one for one in candidates if one.value != identifier.value and imitation(identifier, one)]
    claims = Holding.objects.filter(identifier__in=alike, claims=True).select_related("identifier", "account")
    return list(claims.order_by("pk")[:_MOST_SHOWN])
