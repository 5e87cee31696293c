"""Gives each price its amount, and joins it with its currency, period, service and plan."""

import re
from itertools import takewhile

from extraction.spans import Span
from extraction.values.goods import priced_services
from extraction.values.lines import Line
from extraction.values.money import COINS, read_amounts, scale_of

_FROM = re.compile(r"(?:\bfrom|\bот|\bstart\w*(?: \w+)?|\bas low as|\bначиная с)(?: (?:only|just|всего))?[\s:*~$€£]*\Z")
_ADD_ON = re.compile(
    r"\b(?:extra|additional|add-?ons?|set-?up fee|upgrade|доп\b|дополнительн|доплат|установочн|deposit|депозит|top.?up"
    r"|пополнени|bonus|бонус|save\b|скидк[аиу] в)|\+\W{0,2}\Z"
)
_PER_UNIT = re.compile(r"\W{0,4}(?:/|per|за)\s?(?:1\s?)?(?:[gt]b|[гт]б|mbps|мбит|core|ядро)\b")
_NEXT_CHARGE = re.compile(r"\b(?:then|plus|затем|далее|потом|плюс)\b|\+|/ ?(?:шт|[gt]b|[гт]б)\b", re.IGNORECASE)
# In "server $240, domain $70 a year" the year is the domain's alone.
_RARELY_SHARED = ("P1Y", "one-time")
_NEW_CLAUSE = re.compile(r"(?<!доп)[.!;] |\b(?:then|затем|далее|потом)\b")
_PRICE_NOTE = re.compile(
    r"\W*(?:(?:all |все )?(?:prices|цены)|(?:стоимость |цена )?указан[аоы]|вс[её] (?:за|в)|all (?:in|per))\b",
    re.IGNORECASE,
)
_THEN_A_PRICE = re.compile(r" ?[=:–—-] ?[$€£]?\d")
_SAME_SIGN = {"USD": {"CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "TWD"}}
_NEAR = 2
_PERIOD_REACH = 24
_PLAN_LENGTH = 40
_PLAN_REACH = 16
_DECORATION = " \t*#_-–—:|[]()>•=\\.,"
_NO_PLAN = re.compile(
    r"price|цен[аы]|стоимост|order|заказ|купить|buy|only|from|starting|^от$|всего|cost|^\W*$|[!?,]|^.$"
    r"|promo|coupon|промокод|купон|includ|включен|^\+"
)
_MONEY = ("price", "currency", "payment_period")
_UNITS_ALONE = ({"currency"}, {"payment_period"}, {"currency", "payment_period"})


def join_offers(text: str, lines: list[Line]) -> None:
    noted_currencies, noted_periods = _from_notes(text, lines, "currency"), _from_notes(text, lines, "payment_period")
    for number, line in enumerate(lines):
        if not line.has("price"):
            continue
        plan = _plan(text, lines, number)
        currencies = _currencies(text, line)
        for position, span in enumerate(line.spans):
            if span.label == "price":
                currency = (
                    currencies.get(position)
                    or _alone_nearby(text, lines, number, "currency")
                    or noted_currencies.get(number)
                )
                period = (
                    _period(text, line, position)
                    or _column_period(text, lines, number, span)
                    or _alone_nearby(text, lines, number, "payment_period")
                )
                _qualify(text, line, span, currency)
                _fill(text, span, currency, period or (None if "add_on" in span.details else noted_periods.get(number)))
                if plan:
                    span.details["plan"] = plan
    for price, service in priced_services(lines):
        if service:
            price.details["service"] = service


def _fill(text: str, price: Span, currency: Span | None, period: Span | None) -> None:
    details = price.details
    if currency:
        details["currency"] = currency.value
    if period and period.value:
        details["period"] = period.value
    scale = scale_of(text[currency.start : currency.end]) if currency else 1
    fractional = (details.get("currency") in COINS and scale == 1) or details.get("period") == "PT1H"
    amounts = read_amounts(text[price.start : price.end], fractional)
    if scale != 1:
        amounts = tuple((amount * scale).normalize() for amount in amounts)
    price.value = f"{amounts[0]:f}" if amounts else ""
    if len(amounts) > 1 and amounts[1] > amounts[0]:
        details["up_to"] = f"{amounts[1]:f}"


def _qualify(text: str, line: Line, price: Span, currency: Span | None) -> None:
    """Marks a least price, and one that buys only an extra."""
    start = currency.start if currency and 0 <= price.start - currency.end <= _NEAR else price.start
    before = text[max(line.start, start - 60) : start].lower()
    after = text[price.end : min(line.end, price.end + 30)].lower()
    if _FROM.search(before):
        price.details["from"] = True
    if _ADD_ON.search(_NEW_CLAUSE.split(before)[-1]) or _PER_UNIT.match(after.lstrip("$€₽руб. ")):
        price.details["add_on"] = True


def _from_notes(text: str, lines: list[Line], label: str) -> dict[int, Span]:
    """ "All prices are per month" speaks for the unbroken lines of prices just above and below it, by line number."""
    noted: dict[int, Span] = {}
    for number, line in enumerate(lines):
        if not _PRICE_NOTE.match(text, line.start, line.end):
            continue
        named = {span.value: span for span in line.spans if span.label == label}
        if len(named) == 1 and not line.has("price"):
            for side in (range(number - 1, -1, -1), range(number + 1, len(lines))):
                priced = takewhile(lambda other: lines[other].has("price"), side)
                noted |= dict.fromkeys(priced, *named.values())
    return noted


def _currencies(text: str, line: Line) -> dict[int, Span]:
    """Left to right, each price takes its closer free neighbour, so "5$ 10$" and "$5 $10" both come out right."""
    spans, chosen, taken = line.spans, {}, -1
    for position, price in enumerate(spans):
        if price.label != "price":
            continue
        gaps = {
            other: max(spans[other].start - price.end, price.start - spans[other].end)
            for other in (position - 1, position + 1)
            if taken < other < len(spans) and spans[other].label == "currency"
        }
        if near := [other for other, gap in gaps.items() if gap <= _NEAR]:
            taken = min(near, key=gaps.__getitem__)
            if len(near) == 2 and spans[near[1]].value in _SAME_SIGN.get(spans[near[0]].value, ()):
                taken = near[1]
                spans[near[0]].value = spans[taken].value  # "$5 CAD"
            chosen[position] = spans[taken]
    # "от 5 до 10$" and "price in EUR: 5" name the currency once.
    named = {span.value: span for span in spans if span.label == "currency"}
    if len(named) == 1:
        chosen = dict.fromkeys(range(len(spans)), *named.values()) | chosen
    return chosen


def _period(text: str, line: Line, position: int) -> Span | None:
    """A line runs either "$5 a month, $50 a year" or "monthly $5, yearly $50". In "$5 or 4 EUR a month" two prices
    share one period."""
    before = next((other for other in line.neighbours(position, -1) if other.label != "currency"), None)
    if before and _opens_a_term(text, before) and line.spans[position].start - before.end <= _PERIOD_REACH:
        return before
    period_first = line.first_of("price", "payment_period") == "payment_period"
    for direction in (-1, 1) if period_first else (1,):
        edge, crossed, other_goods, other_charge = line.spans[position], False, False, False
        for other in line.neighbours(position, direction):
            gap = min(edge.end, other.end), max(edge.start, other.start)
            if gap[1] - gap[0] > _PERIOD_REACH or (direction > 0 and _opens_a_term(text, other)):
                break
            if other.label == "payment_period":
                return None if crossed and other_goods and other.value in _RARELY_SHARED else other
            crossed |= other.label == "price"
            other_goods |= other.label == "service"
            other_charge |= bool(_NEXT_CHARGE.search(text, *gap))
            if crossed and (other_charge or other.label not in _MONEY):
                break
            edge = other
    return None


def _opens_a_term(text: str, span: Span) -> bool:
    """In "9 EUR; 3 months = 20 EUR" the period is the next price's, however the line began."""
    after_a_break = text[max(0, span.start - _NEAR) : span.start].rstrip().endswith((";", ",", "|"))
    return span.label == "payment_period" and after_a_break and bool(_THEN_A_PRICE.match(text, span.end))


def _alone_nearby(text: str, lines: list[Line], number: int, label: str) -> Span | None:
    """Plan cards put the amount, the currency and the period each on a line of its own."""

    def stands_alone(line: Line) -> bool:
        return line.end - line.start < 20 and {span.label for span in line.spans} in _UNITS_ALONE

    def announces(line: Line) -> bool:
        return text[line.start : line.end].rstrip(" *").endswith(":")

    nearby = [*takewhile(lambda line: stands_alone(line) and not announces(line), lines[number + 1 : number + 3])]
    # A line above that follows another price belongs to that one, unless it ends in a colon.
    above, follows_price = lines[number - 1], number > 1 and lines[number - 2].has("price")
    if number and stands_alone(above) and (announces(above) or not follows_price):
        nearby.append(above)
    return next((span for line in nearby for span in line.spans if span.label == label), None)


def _column_period(text: str, lines: list[Line], number: int, price: Span) -> Span | None:
    """A table names the period once, at the head of the column."""

    def column(line: Line, position: int) -> int:
        return text.count("|", line.start, position) + text.count("\t", line.start, position)

    if wanted := column(lines[number], price.start):
        for above in reversed(lines[max(0, number - 30) : number]):
            if not column(above, above.end):
                break
            if not above.has("price"):
                for span in above.spans:
                    if span.label == "payment_period" and column(above, span.start) == wanted:
                        return span
    return None


def _plan(text: str, lines: list[Line], number: int) -> str:
    """The words that open the price's line, or else the short heading above its list of specifications."""
    line = lines[number]
    first = next(span for span in line.spans if span.label not in ("service", "nickname"))
    if name := _plan_name(text[line.start : first.start]):
        return name if re.search(r"[-–—:|\t]\W*\Z", text[line.start : first.start]) else ""
    listed = False
    for above in reversed(lines[max(0, number - _PLAN_REACH) : number]):
        if above.has("price"):
            break
        if any(span.label not in ("service", "nickname") for span in above.spans):
            listed |= above.has("tech_spec")
        elif listed and (name := _plan_name(text[above.start : above.end])):
            return name
    return ""


def _plan_name(words: str) -> str:
    name = words.strip(_DECORATION) if len(words) < 2 * _PLAN_LENGTH else ""
    name = name if ")" in name else name.partition(" (")[0]
    return name if len(name) <= _PLAN_LENGTH and name.count(" ") < 4 and not _NO_PLAN.search(name.lower()) else ""
