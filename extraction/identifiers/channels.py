"""Words that name a way to get in touch, in any case and any mix of Latin and Cyrillic look-alikes."""

import re
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick

# A star stands for a Russian case ending. `handle` gathers the networks that have no kind of their own;
# `social` ones are talked about so often that only a colon or an @ makes the next word an account.
WORDS_BY_CHANNEL = {
    "icq": "icq isq uin asya aska аська аськи аське аську аськой ася аси асе асю асько уин юин ицк icку айсикью",
    "jabber": "jabber jaber jabb jab jid xmpp gtalk omemo жаба жабы жабе жабу жабой жабк* жабер* жаббер* ббер "
    "джаббер* джабер* жид",
    "email": "mail email mailto почта почты почте почту почтой мыло мыла мыле емайл емейл имейл майл мейл msn",
    "telegram": "telegram telegramm telega tele telly tg tlg телеграм* телега телеги телеге телегу телегой тг тлг",
    "skype": "skype skyp skaip скайп* скаип* скуп скупе",
    "discord": "discord дискорд* дс",
    "phone": "phone telephone tel call cell mobile fax hotline whatsapp watsapp wa viber sms qiwi тел телефон* моб "
    "факс звоните звонить позвоните ватсап* вотсап* вацап* вайбер* киви смс",
    "tox": "tox qtox utox токс",
    "session": "session",
    "matrix": "matrix element матрикс",
    "pgp": "pgp gpg otr fingerprint отпечат*",
    "handle": "wechat weixin wickr threema kik aim ym y!m yim qq xfire irc snapchat keybase вичат*",
    "social": "twitter instagram insta facebook fb vk tiktok youtube github reddit mastodon yahoo snap steam signal "
    "wire твиттер* инстаграм* инста инсте фейсбук* вконтакте вк",
}
NETWORK_KINDS = {"telegram": "telegram", "discord": "discord", "skype": "skype", "handle": "handle", "social": "handle"}
LONGEST_ENDING = 3
LOOK_ALIKES = str.maketrans("аеёорсхукмтнвіѕј", "aeeopcxykmthbisj")
# The word is only a part of a host, an address or a handle: mail.example, @skype_shop.
JOINED = re.compile(r"_[^\W_]|\.[a-z]{2}|@[\w-]{1,63}\.\w")


class ChannelWord(NamedTuple):
    start: int
    end: int
    channel: str


def _folding_table() -> bytes:
    characters = bytes(range(256)).decode("cp1251", "replace")
    folded = (character.lower().translate(LOOK_ALIKES) if character.isalpha() else " " for character in characters)
    return "".join(folded).encode("cp1251")


FOLDING = _folding_table()


def _fold(text: str) -> bytes:
    """Lower-case letters and spaces. cp1251 has one byte for each code point, so offsets stay as they are."""
    return text.encode("cp1251", "replace").translate(FOLDING)


ENTRIES = [(word, channel) for channel, words in WORDS_BY_CHANNEL.items() for word in words.split()]
AUTOMATON = BytesAhoCorasick([_fold(f" {word[:-1]}" if word.endswith("*") else f" {word} ") for word, _ in ENTRIES])


def find_channel_words(text: str) -> list[ChannelWord]:
    folded = _fold(f" {text} ")
    words: list[ChannelWord] = []
    # A match begins at the space before its word, which cancels out the padding.
    for index, start, _ in AUTOMATON.find_matches_as_indexes(folded, overlapping=True):
        word, channel = ENTRIES[index]
        end = folded.index(b" ", start + len(word)) - 1
        if end - start >= len(word) + LONGEST_ENDING or (words and words[-1].start == start):
            continue
        if not _is_joined(text, start, end):
            words.append(ChannelWord(start, end, channel))
    return words


def _is_joined(text: str, start: int, end: int) -> bool:
    if JOINED.match(text, end) or text[start - 1 : start].isdigit():
        return True
    # "Ж@ббер" is one word, in which the @ stands for a letter.
    if text[max(start - 2, 0) : start].lower() == "ж@":
        return False
    return text[start - 1 : start] == "@" or (text[start - 1 : start] == "_" and text[start - 2 : start - 1].isalnum())
