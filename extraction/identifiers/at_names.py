"""Names after an @, which may be a messenger account or only a mention of a forum user."""

import re
from collections.abc import Iterator

from .channels import NETWORK_KINDS
from .identifier import Identifier, identify
from .passage import REACH, Passage

AT_NAME = re.compile(r"@(?=\w{0,31}[A-Za-z])([^\W\d_]\w{2,31})(?![\w@]|[.-][A-Za-z0-9])")
TELEGRAM_TARGET = re.compile(r"\**\]\((?:https?://)?(?:t\.me|telegram\.me)/|\**\]\(tg:")
CONTACT_WORD = re.compile(
    r"""\b(?: contacts? | support | sales | manager | admin | owner | orders? | bot | channel | chat | news | reviews
      | vouches | dm | write | message | join | reach | backup | operator | questions
      | контакт\w* | связ\w+ | свяж\w+ | саппорт\w* | поддержк\w+ | техподдержк\w+ | пиши\w* | писать | напиши\w*
      | стучи\w* | обраща\w+ | менеджер\w* | оператор\w* | админ\w* | заказ\w* | бот\w? | канал\w* | чат\w? | отзывы
      | владелец | новости | вопрос\w* | резерв\w* | продаж\w* )\b""",
    re.VERBOSE | re.IGNORECASE,
)
CONTACT_VERB = re.compile(
    r"\b(?:contact|write to|message|dm|пишите|писать|пиши|связь|стучите|саппорт|бот|канал) $", re.IGNORECASE
)
POINTER = re.compile(r"[:\-–—>·•|\u2190-\u2bff\U0001f000-\U0001faff]\W{0,5}$")
MENTION_WORD = re.compile(r"\b(?:thanks?|thx|cc|ping|agree|said|спасибо|благодар\w+|согласен)\b", re.IGNORECASE)
# Warnings and vouches name the account that deals are made through.
VERDICT_WORD = re.compile(
    r"""\b(?: fakes? | scam\w* | ripper | impost[eo]r | impersonat\w+ | beware | vouch | фейк\w* | клон | кидал[аыуо]
      | кинул | мошенни\w+ | развел[иа]? | блэка? | не\ ведитесь )\b""",
    re.VERBOSE | re.IGNORECASE,
)
BUSINESS_NAME = re.compile(r".*(?:_bot|shopbot|_sup|_supp|support|_sales?|_help|_desk|_manager|_news)_?[0-9]{0,3}")
KEYWORDS = re.compile(r"echo|media|import|override|param|return|author|everyone|here|all|font|keyframes|charset")
LETTER = re.compile(r"[^\W_]")
DESCRIPTION = re.compile(r"[ *]*[-–—(|]")
SENTENCE_END = re.compile(r"\w{2}[.!?] ")
SELLING = re.compile(
    r"[$€₽]|vps|vds|server|hosting|price|payment|btc|usdt|руб|цен[аы]|оплат|сервер|хостинг|прода", re.IGNORECASE
)
ADVERT_REACH = 600


def find_at_names(passage: Passage) -> Iterator[Identifier]:
    for match in AT_NAME.finditer(passage.text):
        name = match[1].lower()
        if not KEYWORDS.fullmatch(name) and (kind := _kind(passage, match.start(), match.end(), name)):
            yield identify(match.start(), match.end(), kind, name)


def _kind(passage: Passage, start: int, end: int, name: str) -> str | None:
    before, after = passage.before(start), passage.after(end)
    word = passage.word_before(start)
    if (before[-1:].isalnum() or before.endswith(("/", "_", "@"))) and not (word and start - word.end <= 1):
        return None
    if after.lstrip("*").startswith("]("):
        return "telegram" if TELEGRAM_TARGET.match(after) else None
    network = _network(passage, start, end)
    if network:
        return network
    return "telegram" if len(name) >= 4 and _is_offered_as_contact(passage, start, end, name) else None


def _network(passage: Passage, start: int, end: int) -> str | None:
    """The kind that a channel word gives the name, if the two belong together."""
    if word := passage.word_after(end):
        return NETWORK_KINDS.get(word.channel)
    word = passage.word_before(start)
    if not word:
        opens_sentence = len(passage.after(end).split()) > 2 and not DESCRIPTION.match(passage.after(end))
        return None if opens_sentence else NETWORK_KINDS.get(passage.channel_of(start, end) or "")
    between = passage.text[word.end : start]
    if not LETTER.search(between):
        return "handle" if word.channel == "icq" else NETWORK_KINDS.get(word.channel)
    mention = MENTION_WORD.search(between) or (SENTENCE_END.search(between) and "_" not in passage.text[start:end])
    return None if mention else NETWORK_KINDS.get(word.channel)


def _is_offered_as_contact(passage: Passage, start: int, end: int, name: str) -> bool:
    """Without a network's name, an @name is a Telegram account only where a forum mention would not stand."""
    before, after = passage.before(start), passage.after(end)
    if MENTION_WORD.search(f"{before} {after}"):
        return False
    pointed_at = bool(POINTER.search(before))
    if BUSINESS_NAME.fullmatch(name) or (pointed_at and "_" in name and _is_in_advert(passage, start)):
        return True
    if "_" in name and not after.startswith(":") and VERDICT_WORD.search(f"{before} {after}"):
        return True
    if LETTER.search(before):
        return bool(CONTACT_WORD.search(before) and ("_" in name or pointed_at or CONTACT_VERB.search(before)))
    if CONTACT_WORD.search(passage.text, *passage.heading(start)):
        return len(after.split()) <= 2 or bool(DESCRIPTION.match(after))
    if LETTER.search(after) or after.startswith((",", ":")):
        return False
    # A reply opens with the name of the person it answers; an advert closes with the seller's.
    if start <= REACH and not LETTER.search(passage.text, 0, start):
        return len(passage.text) - end <= REACH and not LETTER.search(passage.text, end)
    in_footer = len(passage.text) - end <= 2 * REACH
    return (in_footer or not name.isalpha()) and _is_in_advert(passage, start)


def _is_in_advert(passage: Passage, position: int) -> bool:
    start = max(position - ADVERT_REACH, 0)
    words = passage.words_between(start, position + REACH)
    return any(word.channel == "telegram" for word in words) or bool(SELLING.search(passage.text, start, position))
