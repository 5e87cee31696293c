"""A text as inert HTML with its spans marked.

The text nodes hold exactly the stored text. Label names, English readings and link targets are attributes that the
style sheet draws, so offsets counted in the browser match the stored ones.
"""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from html import escape

from django.utils.safestring import SafeString, mark_safe

from dashboard.correcting.history import who_and_when
from dashboard.models import Edit, Span
from dashboard.wording import DISOWNED, in_english, kind_name, label_name
from extraction.amending import PERSON
from extraction.text.readable import QUOTE, Link, Region
from extraction.text.words import CYRILLIC

_LONGEST_TARGET = 120


def highlight(
    text: str,
    spans: Sequence[Span],
    hits: Collection[int] = (),
    regions: Sequence[Region] = (),
    links: Sequence[Link] = (),
    edits: Mapping[tuple[str, int, int], Edit] | None = None,
) -> SafeString:
    """`hits` are the ids of the spans that the reader came for. `edits` say who confirmed which, as in `Marked`."""
    behind = {span.details["link"]: span for span in spans if span.part == Span.Part.LINK}
    # A link's target is drawn after its words, unless they spell it already.
    targets = [
        (link.end, link.end, link, behind.get(number))
        for number, link in enumerate(links)
        if text[link.start : link.end] != link.target
    ]
    marks = [(span.start, span.end, None, span) for span in spans if span.part != Span.Part.LINK]
    waiting = deque(sorted([*targets, *marks], key=lambda item: item[:2]))
    html = []
    for position, end, region in _stretches(len(text), regions):
        html.append(f'<span class="{region.kind}" data-caption="{escape(_caption(region))}">' if region else "")
        while waiting and (waiting[0][0] < end or waiting[0][1] == end):
            start, stop, link, span = waiting.popleft()
            start, stop = max(start, position), max(min(stop, end), position)
            html.append(escape(text[position:start]))
            words = text[start:stop]
            shown = f' data-target="{escape(link.target[:_LONGEST_TARGET])}"' if link else ""
            html.append(
                f"<mark {_attributes(span, words, hits, edits or {})}{shown}>{escape(words)}</mark>"
                if span
                else f"<span{shown}></span>"
            )
            position = stop
        html.append(escape(text[position:end]) + ("</span>" if region else ""))
    # An HTML parser would drop a carriage return, which a title may hold.
    return mark_safe("".join(html).replace("\r", "&#13;"))


def _stretches(length: int, regions: Sequence[Region]) -> Iterator[tuple[int, int, Region | None]]:
    position = 0
    for region in regions:
        yield position, region.start, None
        yield region.start, region.end, region
        position = region.end
    yield position, length, None


def _caption(region: Region) -> str:
    if region.kind != QUOTE:
        return "Signature"
    return f"Quoting {region.author}" if region.author else "Quote"


def _attributes(span: Span, words: str, hits: Collection[int], edits: Mapping[tuple[str, int, int], Edit]) -> str:
    details, link = span.details, span.details.get("link")
    name = kind_name(details["kind"]) if "kind" in details else label_name(span.label)
    english = in_english(span.label, span.value, details) if span.value else ""
    notes = [
        details.get("stance"),
        DISOWNED.get(details.get("disowned", "")),
        "invalid" if "valid" in details else "",
    ]
    start, end = (span.start, span.end) if link is None else (link, link + 1)
    edit = edits.get((span.part, start, end)) if span.tagger == PERSON else None
    source = f"Confirmed by {who_and_when(edit)}" if edit else f"{span.tagger}, confidence {span.confidence:.2f}"
    classes = [
        details.get("stance"),
        "disowned" if "disowned" in details else "",
        "confirmed" if span.tagger == PERSON else "",
        "hit" if span.pk in hits else "",
    ]
    attributes = {
        "class": " ".join(filter(None, classes)),
        "data-label": span.label,
        "data-name": name,
        "data-english": english if CYRILLIC.search(words) and span.label != "price" and "kind" not in details else "",
        "data-start": str(span.start if link is None else span.end),
        "data-end": str(span.end),
        "data-link": "" if link is None else str(link),
        "data-value": span.value,
        "title": f"{name}: {', '.join(filter(None, [english, *notes]))}\n{source}",
    }
    return " ".join(f'{attribute}="{escape(value)}"' for attribute, value in attributes.items() if value)
