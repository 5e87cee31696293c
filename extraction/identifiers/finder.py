"""Run the finders over a text and settle which of them owns each place."""

from collections.abc import Iterable

from .addresses import find_spaced_addresses
from .announced import find_announced
from .at_names import find_at_names
from .icq import find_icq_by_layout
from .identifier import Identifier
from .keys import find_keys
from .marked_names import find_federated_ids, find_marked_names
from .networks import find_networks
from .passage import Passage
from .phones import find_phones
from .web import find_hosts, find_links


def find_identifiers(text: str) -> list[Identifier]:
    """Every identifier in readable text, in order. None overlaps another or crosses a line."""
    passage = Passage(text)
    taken = bytearray(len(passage.text))
    found: list[Identifier] = []

    def claim(candidates: Iterable[Identifier]) -> None:
        for candidate in candidates:
            if taken.find(1, candidate.start, candidate.end) < 0:
                taken[candidate.start : candidate.end] = b"\x01" * (candidate.end - candidate.start)
                start, end = passage.original_span(candidate.start, candidate.end)
                found.append(Identifier(start, end, *candidate[2:]))

    # The surer syntax claims first. Bare domains wait, since a Skype name may look like one.
    claim(find_links(passage))
    claim(find_federated_ids(passage))
    claim(find_spaced_addresses(passage))
    around_hosts = list(find_hosts(passage, taken))
    claim(candidate for candidate in around_hosts if candidate.kind != "domain")
    claim(find_keys(passage))
    claim(find_networks(passage))
    claim(find_marked_names(passage))
    claim(find_announced(passage, taken))
    claim(candidate for candidate in around_hosts if candidate.kind == "domain")
    claim(find_at_names(passage))
    claim(find_phones(passage))
    claim(find_icq_by_layout(passage))
    return sorted(found)
