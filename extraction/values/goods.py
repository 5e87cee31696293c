"""Which of the services that an advert names a price is for."""

import re
from collections.abc import Iterator

from extraction.spans import Span
from extraction.values.lines import Line

# Sold on their own, but as often thrown in with a plan.
SIDELINES = frozenset(
    ("domain registration", "bulletproof domains", "offshore domains", "SSL certificate", "website builder")
)
_VIRTUAL = re.compile(r".*VPS|cloud server")
_PHYSICAL = re.compile(r"(?:(?:dedicated|bulletproof|offshore) )?server")
_SHARE_OF_A_MACHINE = re.compile(r"vcpu|vcore|kvm|openvz|\bxen\b|lxc|vmware|hyper-v", re.IGNORECASE)
_PROCESSOR = re.compile(r"xeon|ryzen|epyc|opteron|\bi[3579]\b|\be[35]-?\d{4}", re.IGNORECASE)
_CORES = re.compile(r"\d ?(?:cores?|яд(?:р|ер))", re.IGNORECASE)
_SIZES = ("MB", "GB", "TB")
_SPECS_OF_A_PLAN = 4


def priced_services(lines: list[Line]) -> Iterator[tuple[Span, str]]:
    """As a rule it is the one named last."""
    service = main = ""
    named_together: list[str] = []
    specs: list[Span] = []
    for line in lines:
        if not line.spans:
            continue
        named = [span.value for span in line.spans if span.label == "service"]
        named_together = named or named_together
        for span in line.spans:
            if span.label == "tech_spec":
                specs.append(span)
            elif span.label == "service":
                service, named_at = span.value, span.start
                main = main if service in SIDELINES else service
            elif span.label == "price":
                if service in SIDELINES and _is_thrown_in(named_at, span, line, specs):
                    service = main
                chosen = "" if named else _by_hardware(named_together, specs)
                later = (other.value for other in line.spans if other.label == "service" and other.start > span.start)
                yield span, chosen or service or next(later, "")
        if specs and line.has("price"):
            specs = []


def _is_thrown_in(named_at: int, price: Span, line: Line, specs: list[Span]) -> bool:
    """A domain has no disk or memory, so among those it is a feature of the plan."""
    sizes = [spec.start for spec in specs if spec.details.get("unit") in _SIZES]
    if named_at >= line.start or price.details.get("period") == "P1Y":
        return any(start >= min(named_at, line.start) for start in sizes)
    return bool(sizes) or len(specs) >= _SPECS_OF_A_PLAN


def _by_hardware(services: list[str], specs: list[Span]) -> str:
    """Under "dedicated servers and VPS", only its processor says which of the two a plan is."""
    if len(services) < 2:
        return ""
    virtual, physical = (next(filter(kind.fullmatch, services), "") for kind in (_VIRTUAL, _PHYSICAL))
    if not (virtual and physical):
        return ""
    words = " ".join(spec.value for spec in specs)
    if _SHARE_OF_A_MACHINE.search(words):
        return virtual
    return physical if _PROCESSOR.search(words) and not _CORES.search(words) else ""
