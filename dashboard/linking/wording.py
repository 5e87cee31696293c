"""What the sentence around an identifier says of whose it is."""

import re
from typing import NamedTuple

from dashboard.linking import names
from dashboard.marks import text_of
from dashboard.models import Span
from extraction.identifiers.channels import find_channel_words
from extraction.values.owner_cues import CONTACT, OWN, cues_in

_REACH, _HEADING_WORDS = 110, 3
_SENTENCE_END = re.compile(r"[.!?;|]\s|(?<!:)\n")
_CLAUSE_END = re.compile(r"[,/] | [-–—] (?=.*\w)")
_OTHER_IDENTIFIER = re.compile(r"\S*(?:@|\w\.\w)\S*")
_WORD = re.compile(r"[^\W\d_]{2,}")
_SOMEONE_ELSES = re.compile(
    r"""\b(?: (?:(?<=our\ )|(?<=my\ ))(?:partners|friends) | partner | friend | colleagues? | neighbou?rs? | buddy
      | vouch\w* | sponsor\w* | suppliers? | upstreams? | reseller\ of | reselling | thanks\ to | courtesy | moderators?
      | (?:hosted|powered|protected|provided|designed|made|recommended|verified)\ (?:by|at|with) | unlike | customer\ of
      | (?:cheaper|better|faster)\ than | (?:forum|board)(?:'s)?\ (?:chat|channel|rules|admin|staff) | avoid
      | i\ (?:use|host|buy|rent) | stay\ away | not\ (?:related|connected|associated|the\ same) | confuse | migrat\w+
      | партн[её]р(?:а|у|ом)? | наш\w+\ партн\w+ | коллег\w+ | друз\w+ | друг[ау]? | сосед\w* | товарищ\w* | спонсор\w*
      | (?:по)?руч[аи]\w+ | поручусь | поставщик\w* | реселл?им | аплинк\w* | хо[сщ]т?[юуи]м?с[ья] | пользуюсь | беру
      | (?:дешевле|лучше),?\ чем | (?:чат|канал|правила|админ\w*)\ форума | модератор\w* | не\ пута\w+
      | ч[её]рн\w+\ спис\w+ | my\ mate
      | (?:provider|host|hoster)['’]s | third[ -]party | (?:design|banner|art(?:work)?|checked|tested)\ by
      | знаком(?:ый|ого|ому|ые) | приятел\w+ | провер[яи]л[аи]? | (?:хостера|провайдера)(?=:\W*$)
      | (?:friends|partners|design|protection|дизайн(?:\ \w+)?|защита\ от\ \w+|гс)(?=:\W*$)
      | (?:идите|обращайтесь|берите|покупайте)\ [ку]\b(?!\ (?:нам|нас|меня)) )\b""",
    re.VERBOSE,
)
# The contact is the one who acts, as nobody writes of their own.
_ACTS = re.compile(
    r"""\ (?: does\ (?:it|that|this) | sells | ignores | (?:doesn|isn|won)['’]?t\ (?:answer|repl|respond)\w*
      | прода[её]т | молчит | игнор\w+ | не\ отвечает | занимается )\b(?!.*(?:write|use|try|пиши))""",
    re.VERBOSE,
)
_ESCROW = re.compile(r"escrow|middle ?man|\bmm\b|guarantor|гарант(?:а|у|ом|ы)?\b")
_ESCROW_IS_OFFERED = re.compile(r"accept|welcome|\b(?:ok|yes|fine)\b|possible|available|привет|возмож|за ваш|работа")
_FORMERLY = re.compile(
    r"former|previous|\b(?:ex|old|was|aka|same|used to|known as)\b|бывш|ран[ье]|прежн|стар[ыао]|\bбыл|\bт\w+ же\b"
)
_TURNS_AWAY = re.compile(
    r"""\b(?: (?:we|i)\ (?:do\ not|don['’]?t|no\ longer)\ (?:do|offer|sell|host|allow|have|provide)
      | not\ (?:my|our)\ (?:niche|thing|field) | sold\ out | elsewhere | if\ you\ (?:need|want)
      | не\ (?:занима|дела[ею]|прода[еёю]|сда[еёю]|предоставля)\w* | у\ (?:нас|меня)\ (?:\w+\ )?(?:нет|нельзя)
      | (?:если|кому)\ (?:вам\ )?(?:нуж\w+|надо) )\b""",
    re.VERBOSE,
)
_GIVEN_FOR = re.compile(
    r"\b(?:wallet|btc|xmr|usdt|pay|key|questions?|details|backup|reserve|write|message|dm|pm|chat|us|me"
    r"|кошел\w+|оплат\w+|ключ|вопрос\w*|подробн\w+|резерв\w*|запасн\w+|напиш\w+|стукн\w+|канал|нас|нам|мне)\b"
)
# All that may stand between an announcement and its contact.
_CONNECTIVES = frozenset(
    "at on in via by through to is are the a up out here now only just directly please or and "
    "в во на по через это тут здесь сюда только сразу или и".split()
)
_ANNOUNCES = re.compile(
    r"www|web|visit|mirror|buy|sign|reach|add|mine|my|our|official|new"
    r"|зеркал\w+|купить|прайс|пиши|мо[йя]|наша?|нов(?:ый|ая)"
)
_HEADING_OR_LINK = re.compile(r"(?::|\]\()\W*$")
_PURPOSE = re.compile(r"\W*(?:for|to|if|and|or|with|any\w*|для|чтобы|если|и|или|по|за)\b")
_REMARK = re.compile(r" ?[,(–—-]")
_OF_A_THIRD = re.compile(
    r" (?:is|was|has)\b(?! (?:my|our|the (?:only|best|fastest)))|.*\b(?:he|she|him|его|ему|она?)\b"
)
_MOST_WORDS_AFTER = 3


class Sentence(NamedTuple):
    """In lower case, and without the other identifiers, which may hold any word."""

    before: str
    after: str

    @classmethod
    def around(cls, span: Span) -> "Sentence":
        """The words that hide a link's target count as before it."""
        text = text_of(span.post, span.part)
        start = span.end if span.part == Span.Part.LINK else span.start
        before = _SENTENCE_END.split(text[max(start - _REACH, 0) : start])[-1]
        after = _SENTENCE_END.split(text[span.end : span.end + _REACH])[0]
        return cls(*(_OTHER_IDENTIFIER.sub("", words.lower()) for words in (before, after)))

    @property
    def clause(self) -> str:
        return _CLAUSE_END.split(self.before)[-1]

    @property
    def stands_alone(self) -> bool:
        return not _WORD.search(self.clause) and len(_WORD.findall(self.after)) < 3

    @property
    def is_only_a_contact(self) -> bool:
        """It says nothing else, as in a signature, so it is no question or complaint about somebody."""
        is_short = len(_WORD.findall(self.before + self.after)) <= _HEADING_WORDS
        return is_short and (_announces_contact(self.before) or not _WORD.search(self.before + self.after))

    @property
    def is_a_way_to_the_author(self) -> bool:
        """As in "Jabber: ..." and "write to ...", and unlike a contact that is only spoken of."""
        announced = _announces_contact(self.before) or _GIVEN_FOR.search(self.clause) or _FORMERLY.search(self.before)
        # Some exports keep nothing of a quote but its mark. Some sellers use that mark as a bullet.
        return bool(announced or self.stands_alone) and not self.before.lstrip().startswith(">")

    @property
    def is_direct(self) -> bool:
        """It is announced and then given, as in "write to ...", and unlike "my Telegram was blocked by ...". No list
        of words covers all that may be said of somebody else's, so a strong link asks for this form."""
        if _HEADING_OR_LINK.search(self.before):
            return True
        # A channel's name says what it is, and not whose.
        words = _WORD.findall(self.clause)
        lead = [word for word in words if word not in _CONNECTIVES and not find_channel_words(word)]
        if _OF_A_THIRD.match(self.after) or words[-1:] == ["by"] or (lead and not _is_announcement(lead[-1])):
            return False
        is_field = self.clause == self.before and not lead and _REMARK.match(self.after)
        return bool(is_field or len(_WORD.findall(self.after)) <= _MOST_WORDS_AFTER or _PURPOSE.match(self.after))

    @property
    def turns_a_buyer_away(self) -> bool:
        """As in "if you need domains, message ...". Of a contact that is the author's own, it says nothing."""
        return bool(_TURNS_AWAY.search(f"{self.before} {self.after}")) and OWN not in cues_in(self.before)

    @property
    def is_about_another(self) -> bool:
        if _ACTS.match(self.after):
            return True
        if cue := _SOMEONE_ELSES.search(self.before):
            return OWN not in cues_in(self.before[cue.end() :])
        if cue := _ESCROW.search(self.before):
            # "Escrow accepted, jabber: ..." goes on to the seller's own. "Escrow accepted via ..." does not.
            *offer, clause = _CLAUSE_END.split(self.before)
            goes_on = offer and _ESCROW_IS_OFFERED.search(" ".join(offer)) and not _ESCROW.search(clause)
            return not (goes_on and _announces_contact(clause)) and OWN not in cues_in(self.before[cue.end() :])
        return False

    def refers_to(self, name: str) -> bool:
        """To name an account is to point to it, unless it is named as one's own former self."""
        spelled = "".join(map(names.sound, self.before.split()))
        is_named = names.is_telling(name) and (names.stem(name) or names.sound(name)) in spelled
        return is_named and not _FORMERLY.search(self.before + self.after)


def _is_announcement(word: str) -> bool:
    # After "my", the cues know every noun for a way to reach somebody.
    return bool(_announces_contact(f"my {word}") or _GIVEN_FOR.fullmatch(word) or _ANNOUNCES.fullmatch(word))


def _announces_contact(words: str) -> bool:
    return bool(find_channel_words(words) or cues_in(words) & {CONTACT, OWN})
