"""The labels that the editor offers, each with its key."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from dashboard.models import Correction, Term
from dashboard.wording import LABEL_NAMES, label_name

# The pages use c, j, k, n, p, t and the digits, and the editor's commands f, r, v and z.
_KEYS = {
    "service": "s",
    "content": "u",
    "location": "l",
    "price": "m",
    "currency": "y",
    "payment_period": "d",
    "payment_method": "b",
    "service_detail": "e",
    "tech_spec": "h",
    "support": "g",
    "channel": "w",
    "icq": "i",
    "jabber_mail": "x",
    "other_contact": "o",
    "url": "a",
    "nickname": "q",
}
_SPARE_KEYS = [f"Shift+{digit}" for digit in range(1, 10)]


class Choice(NamedTuple):
    label: str
    name: str
    key: str


def palette(case: int, on_the_page: Iterable[str]) -> list[Choice]:
    in_terms = Term.objects.filter(case=case).values_list("label", flat=True)
    corrected = Correction.objects.filter(edit__case=case, edit__undoing=None).values_list("label", flat=True)
    own = sorted({*in_terms.union(corrected), *on_the_page} - {"", *LABEL_NAMES})
    keyed = [*_KEYS.items(), *zip_longest(own, _SPARE_KEYS[: len(own)], fillvalue="")]
    return [Choice(label, label_name(label), key) for label, key in keyed]
