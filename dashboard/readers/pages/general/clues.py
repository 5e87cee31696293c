"""How much each piece of text, taken alone, looks like prose, an author's name or the date of a post."""

import re
from collections import Counter
from functools import lru_cache
from itertools import accumulate

from dashboard.readers.dates import find_date
from dashboard.readers.pages.fields import REPLY, stated_date
from dashboard.readers.pages.outline import BOLD, QUOTE, SIGNATURE, Box, Leaf, Outline

PROFILE = re.compile(
    r"member|user|profil|author|people|person|mitglied|benutzer|membre|vendor|seller|/u/|[?&;](?:u|uid)=|/[~@]", re.I
)
_NAME_CLASS = re.compile(
    r"author|autor|user(?!-?(?:content|text))|name|nick|poster|creator|byline|member|pseudo|\bfn\b"
)
_OTHER_CLASS = re.compile(
    r"rank|user-?title|badge|role|status|location|like|thank|react|vote|edit|reply-?to|replying|parent|mention|avatar"
    r"|subject|stats|count|group-?(?:name|title)|btn|button|categor|(?:forum|topic|thread)-?(?:name|title)|banner|level|job-?title"
)
_BY = r"(?:(?:posted|written|started|submitted|asked|answered|sent|geschrieben|verfasst) )?(?:by|von|par|door|от)"
_LEAD = re.compile(rf"(?:^|\W)(?:{_BY}|from|author|autor|автор|имя|name|написал\S*|пользователь) ?:?$", re.I)
_AROUND_NAME = re.compile(
    rf"^(?:#\d+\W*)?(?:{_BY}:? |(?:from|author|autor|автор|name|имя|posted)(?:: ?| $))?[\s,|·•»–—(-]*"
    r"|(?:[\s,|·•»–—(:-]|\(\s*\)| (?:on|at|am|le|в|wrote|says|said|writes|replied|schrieb|пишет|написал\S*)\b)*$",
    re.I,
)
_NOT_THE_AUTHOR = re.compile(
    r"(?:edit|modif|like|thank|react|repl(?:y|ying|ied) to|response to|logged in|welcome|редакт|измен|благодар|спасибо"
    r"|нравится|ответ (?:на|для)|bearbeit|bedank|antwort (?:auf|an)).{0,40}$|(?:→|->|@|\bto:?)$",
    re.I,
)
_NOT_THE_DATE = re.compile(
    r"join|regist|since|edit|modif|updat|last (?!week|month|year)|seen|visit|found|birth|регистр|с нами|на форуме|стаж"
    r"|редакт|измен|обновл|последн|seit|bearbeit|geändert|anmeld|angemeldet|beitritt|inscri|currently|time now",
    re.I,
)
_CONTROLS = frozenset(
    "profile,view profile,pm,email,e-mail,www,website,quote,reply,report,edit,delete,top,share,like,permalink,link,"
    "offline,online,by,on,at,posted,posted by,says,said,wrote,von,am,op,author,posts,joined,re,post,login,log in,"
    "register,профиль,лс,цитата,цитировать,ответить,автор,наверх,сообщений,от,в,profil,zitieren".split(",")
)
_MAY_BE_DATE = re.compile(
    r"\d[:./-]\d\d?[./-]\d|\d:\d\d|\d\d?\w{0,2}\.?[ -]\w{3,9}\.?,?[ -]'?\d\d|\w{3}\.? \d\d?\w{0,2},? '?\d\d"
    r"|\b(?:ago|today|yesterday|just now|сегодня|вчера|назад|heute|gestern|vor|il y a|hace|hier)\b"
    r"|^\d\d?\.? \w{3,9}$|^\w{3,9} \d\d?$",
    re.I,
)
_DIGITS = re.compile(r"\d+")
_LONGEST_NAME, _LONGEST_BYLINE = 40, 120


class Clues:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.leaves = leaves = outline.leaves
        self._names: dict[int, tuple[float, str]] = {}
        self._dates: dict[int, tuple[float, str]] = {}
        self.dated = [self._is_dated(leaf) for leaf in leaves]
        shapes = [(leaf.box.path, _DIGITS.sub("0", leaf.text[:200])) for leaf in leaves]
        counts = Counter(shapes)
        self.repeated = [counts[shape] > 1 for shape in shapes]
        # Running totals, so that any stretch of leaves is summed at once.
        self.prose = [0.0, *accumulate(map(self._prose, range(len(leaves))))]
        self.labels = [0.0, *accumulate(map(self._label, range(len(leaves))))]
        self.sentences = [0, *accumulate(map(self._sentence, range(len(leaves))))]
        self.stamps = [0, *accumulate(map(self._stamp, range(len(leaves))))]

    def name(self, at: int) -> tuple[float, str]:
        if at not in self._names:
            self._names[at] = self._name(at)
        return self._names[at]

    def date(self, at: int) -> tuple[float, str]:
        if at not in self._dates:
            self._dates[at] = self._date(at) if self.dated[at] else (0, "")
        return self._dates[at]

    def disregard(self, box: Box) -> None:
        """No post is to take its author or date from this box."""
        for at in range(box.start, box.end):
            self._names[at] = self._dates[at] = 0, ""

    @staticmethod
    def _is_dated(leaf: Leaf) -> bool:
        if len(leaf.text) > _LONGEST_BYLINE or leaf.box.zone & (QUOTE | SIGNATURE):
            return False
        if leaf.box.tag in ("time", "relative-time"):
            return True
        shown = _MAY_BE_DATE.search(leaf.text)
        if shown and leaf.text[:1].isalpha() and shown.start() == 0 and ":" not in leaf.text:
            return bool(find_date(leaf.text))  # "May 12", not "Level 12"
        return bool(
            shown or (len(leaf.text) < 12 and _is_date_class(leaf.box.style.hints) and stated_date(leaf.box.node))
        )

    def _prose(self, at: int) -> float:
        leaf = self.leaves[at]
        if leaf.box.zone & SIGNATURE or leaf.text.startswith(("Copyright", "©", "Powered by")):
            return 0
        weight = 0.1 if leaf.box.link or (self.dated[at] and len(leaf.text) < 60) else 1.0
        return len(leaf.text) * weight * (0.15 if self.repeated[at] else 1) * (0.5 if leaf.box.zone & QUOTE else 1)

    def _sentence(self, at: int) -> int:
        leaf = self.leaves[at]
        plain = not (leaf.box.link or leaf.box.zone & (BOLD | SIGNATURE) or self.dated[at] or self.repeated[at])
        return len(leaf.text) if plain and leaf.text.count(" ") > 3 else 0

    def _stamp(self, at: int) -> bool:
        leaf = self.leaves[at]
        if not self.dated[at] or len(leaf.text) > 45 or leaf.box.tag in ("pre", "code"):
            return False
        # Those that an author typed stand among other lines, with no element of their own.
        alone = leaf.box.end - leaf.box.start < 6 and leaf.box.tag != "p"
        return (leaf.box.tag == "time" or (":" in leaf.text and alone)) and bool(self.date(at)[0])

    def _label(self, at: int) -> float:
        """Whether it is of the kind that the engine writes around a post."""
        leaf = self.leaves[at]
        if leaf.box.zone & (QUOTE | SIGNATURE):
            return 0
        return 1 if self.dated[at] and len(leaf.text) < 60 else 0.5 * (self.repeated[at] and len(leaf.text) < 30)

    def _before(self, at: int) -> str:
        """What leads up to it on its line, or else the label that stands above or beside it."""
        line = self.outline.line_around(at)
        if line.start < at:
            return self.outline.text(line.start, at)[-80:]
        label = self.leaves[at - 1] if at else None
        return label.text if label and len(label.text) < 30 and (label.text[-1] == ":" or label.box.tag == "dt") else ""

    def _name(self, at: int) -> tuple[float, str]:
        leaf, box = self.leaves[at], self.leaves[at].box
        if len(leaf.text) > _LONGEST_BYLINE or box.zone & (QUOTE | SIGNATURE):
            return 0, ""
        if box.href in ("/", "index.php", "./index.php"):
            return 0, ""
        profile, hint = bool(box.href and PROFILE.search(box.href[:300])), _name_hint(box)
        name = leaf.text
        if (link := box.link) and len(name) < 3 and link.end - link.start > 1:  # coloured letter by letter
            name = "".join(link.node.text().split()) if at == link.start else ""
        elif not (profile and hint > 0):
            name = self._bare(name, self.dated[at])
        if not 0 < len(name) <= _LONGEST_NAME or name.count(" ") > 4 or name.lower() in _CONTROLS or REPLY.search(name):
            return 0, ""
        if not any(map(str.isalpha, name)) and not (profile and hint > 0 and len(name) > 2):
            return 0, ""
        before = self._before(at)
        lead = bool(_LEAD.search(before) or _LEAD.search(leaf.text.partition(name)[0].rstrip()))
        if _NOT_THE_AUTHOR.search(before) or (not lead and before.endswith(":") and not profile):
            return 0, ""
        if not profile and (
            ": " in name or (leaf.text.endswith(":") and not box.zone & BOLD and name != leaf.text[:-1])
        ):
            return 0, ""
        score = 0.15 + 0.4 * profile + 0.35 * (hint > 0) + 0.3 * lead + 0.1 * bool(box.zone & BOLD) + 0.05 * bool(link)
        # A name is often on the date's line.
        score += 0.1 * any(self.dated[other] for other in self.outline.line_around(at))
        return score * (0.25 if hint < 0 or len(name) == 1 else 1), name

    @staticmethod
    def _bare(text: str, dated: bool) -> str:
        """The name in "Posted by enot on 3 May 2020"."""
        if dated:
            before, _, after = text.partition(find_date(text) or text)
            return _AROUND_NAME.sub("", before) or _AROUND_NAME.sub("", after.strip())
        # Brackets and dashes may be part of a name that stands alone.
        return _AROUND_NAME.sub("", text) if " " in text else text.rstrip(":,")

    def _date(self, at: int) -> tuple[float, str]:
        leaf = self.leaves[at]
        parent = leaf.box.parent if leaf.box.parent and leaf.box.parent.end - leaf.box.parent.start < 3 else leaf.box
        stated = stated_date(leaf.box.node) or stated_date(parent.node)
        line = self.outline.line_around(at)
        # The time may be in an element of its own.
        end = next((after for after in range(at + 1, line.stop) if not self.dated[after]), line.stop)
        if end == at + 1 < len(self.leaves) and re.fullmatch(
            r"\d\d?:\d\d(?::\d\d)?(?: [AaPp][Mm])?", self.leaves[end].text
        ):
            end += 1
        shown = find_date(self.outline.text(at, end).replace(" ,", ","))
        written = stated if stated and (":" in stated or ":" not in shown or stated.isdigit()) else shown
        if not written:
            return 0, ""
        context = f"{self._before(at)[-25:]} {leaf.text.partition(shown or leaf.text)[0]} {leaf.box.style.hints}"
        if _NOT_THE_DATE.search(f"{context} {parent.style.hints}") or re.search("(?i)edit|редакт", self._before(at)):
            return 0, ""
        if ":" not in written and leaf.text.count(" ") - written.count(" ") > 5:
            return 0.3, written  # it may be part of a sentence, or a version number
        return 0.6 + 0.3 * (":" in written or written.isdigit()) + 0.1 * _is_date_class(leaf.box.style.hints), written


def _name_hint(box: Box) -> int:
    """1 if the nearest telling class says "name", and -1 if it says something else, such as "rank"."""
    above: Box | None = box
    for _ in range(4):
        if not above or above.end - above.start > 12:
            break
        if hint := _hint(above.style.hints):
            # A list of those who liked the post holds elements with the class "username".
            return -1 if hint > 0 and _in_list_of_others(above) else hint
        above = above.parent
    return 0


def _in_list_of_others(box: Box) -> bool:
    above = box.parent
    for _ in range(3):
        if above and above.end - above.start < 30 and _names_others(above.style.hints):
            return True
        above = above and above.parent
    return False


@lru_cache(maxsize=4096)
def _names_others(hints: str) -> bool:
    return bool(re.search(r"like|thank|react|edit|reply-?to|replying", hints))


@lru_cache(maxsize=4096)
def _hint(hints: str) -> int:
    if re.search(r"user-?name|author-?name|nick", hints):
        return 1
    return -1 if _OTHER_CLASS.search(hints) else int(bool(_NAME_CLASS.search(hints)))


@lru_cache(maxsize=4096)
def _is_date_class(hints: str) -> bool:
    return bool(re.search(r"date|time|posted|published|created|\bage\b", hints))
