"""Adverts that share no wording, so that only what a test adds can link their authors."""

import itertools
import zlib

from dashboard.linking.listing import links_in
from dashboard.linking.suggestions import show_links

_OFFERS = (
    "We offer bulletproof VPS in {0}, abuse ignored, ${1}/month. Bitcoin accepted.",
    "Сдаём абузоустойчивые серверы и VPS, локация {0}, от {1}$ в месяц. Оплата BTC.",
)
LONG_ADVERT = (
    "We rent offshore dedicated servers from racks that we built ourselves in an old cold store near the harbour. "
    "Complaints are read once a year and then used to light the stove. Every machine comes with remote console, "
    "clean addresses and a technician who is awake at night. Prices start at $120/month. Bitcoin accepted."
)
_numbers = itertools.count(1)


def advert(author, ending, text=None, **fields):
    number = zlib.crc32(author.encode())
    text = text or _OFFERS[number % 2].format(("Moldova", "Latvia", "Panama")[number % 3], 20 + number % 60)
    post = {"post_id": f"p{next(_numbers)}", "thread_id": author, "thread_title": "Offshore VPS", "author": author}
    return post | {"text": f"{text}\n{ending}"} | fields


def standings(case):
    show_links(case)
    return {tuple(sorted((link.first.name, link.second.name))): link.standing for link in links_in(case)}
