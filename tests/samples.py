"""Fictional posts that several tests use."""

from extraction.training.corpus import parse_inline
from extraction.values.normalise import normalise

ADVERT = {
    "author": "kedr",
    "thread_title": "Абузоустойчивые VPS и серверы в Молдове",
    "text": "[b]Предлагаем[/b] абузоустойчивые VPS в Молдове и Нидерландах.\n"
    "2 vCPU, 4 GB RAM, 50 GB SSD - 35$ в месяц\n"
    "Разрешено: сканирование, брут.\nЗапрещено: спам, фишинг.\n"
    "Оплата: Bitcoin, Monero\nICQ: 700-100-200\nJabber: sales@kedr.example",
}


def read_marked(marked):
    """The spans of an inline-labelled text with their values filled in, as a perfect tagger would give them."""
    text, spans = parse_inline(marked)
    for span in spans:
        span.details.clear()
    normalise(text, spans)
    return spans
