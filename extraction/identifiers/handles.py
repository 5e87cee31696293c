"""Account names that carry their own mark: @name, @name:server, name#1234 and live:name."""

import re
from collections.abc import Iterator

from .hosts import public_host
from .identifier import Identifier, identify
from .passage import REACH, Passage

AT_NAME = re.compile(r"@(?=\w{0,31}[A-Za-z])([^\W\d_]\w{2,31})(?![\w@]|[.-][a-z0-9]|\()|@([A-Za-z]\w{2,31})(?=\()")
MATRIX_ID = re.compile(r"@(?<![\w/]@)([\w.=-]{1,64}):([\w-]{1,63}(?:\.[\w-]{1,63}){1,5})")
DISCORD_TAG = re.compile(r"#(?<=\w#)[0-9]{4}(?![\w-])")
REVERSED_DISCORD_NAME = re.compile(r"[\w.]{2,32}(?![\w/&])")
NUMBERED_THING = re.compile(r"order|ticket|invoice|issue|bug|post|build|case|error|icq|uin|id|[\d.]+|[а-я]+", re.I)
SKYPE_LIVE = re.compile(r":(?<=\b[Ll]ive:)(?![0-9:]+\b|https?:|www\.)[A-Za-z0-9._-]{2,63}[A-Za-z0-9_]")
TELEGRAM_TARGET = re.compile(r"\**\]\((?:https?://)?(?:t\.me|telegram\.me)/|\**\]\(tg:")
CONTACT_WORD = re.compile(
    r"""\b(?: contacts? | support | sales | manager | admin | owner | orders? | bot | channel | chat | news | reviews
      | vouches | dm | write | message | join | reach | backup | operator | questions
      | контакт\w* | связ\w+ | свяж\w+ | саппорт\w* | поддержк\w+ | техподдержк\w+ | пиши\w* | писать | напиши\w*
      | стучи\w* | обраща\w+ | менеджер\w* | оператор\w* | админ\w* | заказ\w* | бот\w? | канал\w* | чат\w? | отзывы
      | новости | вопрос\w* | резерв\w* | продаж\w* )\b""",
    re.VERBOSE | re.IGNORECASE,
)
CONTACT_VERB = re.compile(
    r"\b(?:contact|write to|message|dm|пишите|писать|пиши|связь|стучите|саппорт|бот|канал) $", re.I
)
POINTER = re.compile(r"[:\-–—>\u2190-\u2bff\U0001f000-\U0001faff]\W{0,5}$")
MENTION_WORD = re.compile(r"\b(?:thanks?|thx|cc|ping|agree|said|спасибо|благодар\w+|согласен)\b", re.IGNORECASE)
BUSINESS_NAME = re.compile(r".*(?:_bot|shopbot|_sup|_supp|support|_sales?|_help|_desk|_manager|_news)_?[0-9]{0,3}")
KEYWORDS = frozenset("echo media import override param return author everyone here all font keyframes charset".split())
LETTER = re.compile(r"[^\W_]")
NETWORK_KINDS = {"telegram": "telegram", "discord": "discord", "skype": "skype", "handle": "handle", "social": "handle"}


def find_matrix_ids(passage: Passage) -> Iterator[Identifier]:
    for match in MATRIX_ID.finditer(passage.text):
        if host := public_host(match[2]):
            yield identify(match.start(), match.end(), "matrix", f"@{match[1].lower()}:{host}")


def find_marked_names(passage: Passage) -> Iterator[Identifier]:
    text = passage.text
    for match in SKYPE_LIVE.finditer(text):
        start, end = match.start() - len("live"), match.end()
        if text[start] == "l" or passage.channel_of(start, end) == "skype":
            yield identify(start, end, "skype", text[start:end].lower())
    for match in DISCORD_TAG.finditer(text):
        start, end = passage.run_before(match.start(), REVERSED_DISCORD_NAME, 34), match.end()
        name = text[start : match.start()]
        if name and (passage.channel_of(start, end) == "discord" or not NUMBERED_THING.fullmatch(name)):
            yield identify(start, end, "discord", text[start:end].lower())


def find_at_names(passage: Passage) -> Iterator[Identifier]:
    for match in AT_NAME.finditer(passage.text):
        name = (match[1] or match[2]).lower()
        if kind := _kind_of_at_name(passage, match.start(), match.end(), name):
            yield identify(match.start(), match.end(), kind, name)


def _kind_of_at_name(passage: Passage, start: int, end: int, name: str) -> str | None:
    before, after = passage.before(start), passage.after(end)
    word = passage.word_before(start)
    if (before[-1:].isalnum() or before.endswith(("/", "_"))) and not (word and start - word.end <= 1):
        return None
    if after.lstrip("*").startswith("]("):
        return "telegram" if TELEGRAM_TARGET.match(after) else None
    if name in KEYWORDS:
        return None
    channel = passage.channel_of(start, end)
    follows_directly = word and not LETTER.search(passage.text, word.end, start)
    if channel == "icq" and follows_directly:
        return "handle"
    addresses_reader = not before.strip(" *") and len(after.split()) > 2 and not passage.word_after(end)
    if channel in NETWORK_KINDS and not addresses_reader:
        if follows_directly or not MENTION_WORD.search(before[-20:]):
            return NETWORK_KINDS[channel]
        return None
    return "telegram" if len(name) >= 4 and _is_offered_as_contact(passage, start, end, name) else None


def _is_offered_as_contact(passage: Passage, start: int, end: int, name: str) -> bool:
    """Without a network's name, an @name is a Telegram account only where a forum mention would not stand."""
    before, after = passage.before(start), passage.after(end)
    if MENTION_WORD.search(before + " " + after):
        return False
    if BUSINESS_NAME.fullmatch(name):
        return True
    if LETTER.search(before):
        if CONTACT_WORD.search(before):
            return bool("_" in name or POINTER.search(before) or CONTACT_VERB.search(before))
        return "_" in name and bool(POINTER.search(before))
    if CONTACT_WORD.search(passage.text, *passage.heading(start)):
        return len(after.split()) <= 2 or after.lstrip().startswith(("-", "–", "—", "("))
    if LETTER.search(after) or after.startswith((",", ":")):
        return False
    # A reply opens with the name of the person it answers; an advert closes with the seller's.
    opens_post = start <= REACH and not LETTER.search(passage.text, 0, start)
    closes_post = len(passage.text) - end < REACH and not LETTER.search(passage.text, end)
    return closes_post or (not opens_post and ("_" in name or bool(POINTER.search(before))))
