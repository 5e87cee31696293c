"""Whose an identifier is, as far as the words round it say: the author's, an escrow's, an impostor's or a third party's."""

import re

from extraction.spans import Span
from extraction.values.lines import Line

WARNING = "warning"
ESCROW = "escrow"
REFERRAL = "referral"
_OWN = "own"
_CONTACT = "contact"

_MEANS = (
    r"contacts?|icq|uin|jabber|jid|xmpp|telegram|tg|skype|discord|tox|e-?mail|mail|msn|aim|phone|number|handle|id|address"
    r"|wallet|channel|bot|support|(?:web ?)?site|shop|store|domain|key|контакт\w*|ас(?:я|ю|ьк\w+)|жаб\w+|джаб\w+|телег\w+|тг"
    r"|скайп\w*|почт\w+|мыло|номер|телефон|кошел\w+|канал|бот|сайт\w*|магазин|шоп|саппорт\w*|адрес|ключ"
)
_CUES = {
    WARNING: r"fakes?\b|imposte?o?rs?|impersonat|scamm?(?:er|ed)|ripper|beware|not (?:mine|ours|us|me|my|our)\b"
    r"|(?:do not|don['’]?t|never) (?:write|pay|send|deal|trust|contact|message|add|use)\b(?! (?:me |us )?(?:in|on|via|here|pm))"
    r"|(?:was|been|got|is) (?:hacked|stolen|compromised)|фейк|кидал[аыуо]|кинул|мошенни|самозван|поддел|клон(?:а|ы|ов)?\b"
    r"|не (?:мо[йяеи]|наш\w*|я|мы)\b|не (?:пишите|ведитесь|платите)(?! (?:мне )?(?:в|на) )|угнан|угнали|взломан|украден",
    ESCROW: r"escrow|middle ?man|guarantor|arbit(?:er|rat)|гарант(?:а|у|ом|ы|ов|е)?\b|арбитр(?:а|у|ом)?\b",
    REFERRAL: rf"(?:his|her|their|его|ее|её|их) (?:\w+ )?(?:{_MEANS})\b|(?:contact|add|ask|message|write to|pm) (?:him|her|them)\b"
    r"|(?<!we )recommend\b|vouch for|(?:bought|ordered|rented|got (?:it|mine)) (?:\w+ ){0,3}from(?! (?:me|us))"
    r"|(?:пиши\w*|стучи\w*|обращай\w+) (?:ему|ей|им|к нему|к ним)\b|рекомендую\b|советую\b|(?:брал|беру|взял|купил|покупал)а? (?:\w+ ){0,3}у\b",
    _OWN: rf"(?:my|our|official|мо[йяеиюё]|наш\w*|официальн\w+|единственн\w+|настоящ\w+) (?:[\w-]+ ){{0,2}}(?:{_MEANS})\b"
    r"|(?:mine|ours|мой|моя|наш|наша)(?= ?(?:[:—–-]|is\b))|(?:contact|add|pm|dm|message|msg|write(?: to)?|reach|e-?mail|hit|ping|text|call) (?:me|us)\b"
    r"|(?:(?:на)?пиши\w*|писать|стучи\w*|стукни\w*|обращ\w+) (?:мне|нам|ко мне|к нам)\b|(?:связ\w+) (?:со мной|с нами)|i run\b|i own\b",
    _CONTACT: r"(?:contacts?|support|sales|orders?)\b|контакт|связь|связи|саппорт|поддержк|заказ|пишите|писать|стучи|обращ",
}
_CUE = re.compile(r"\b(?:" + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _CUES.items()) + ")")
_SENTENCE_END = re.compile(r"[.!?;|](?:\s|$)")
# "Escrow accepted, jabber: ..." offers escrow and then gives the seller's own address.
_ESCROW_IS_OFFERED = re.compile(r"accept|welcome|\bok\b|possible|available|приветств|соглас|возмож|за ваш|,")
_DISOWNED_AFTER = re.compile(
    r"[ *)]*(?:[-–—(=:,] *)?(?:(?:is|are|это|it['’]s|this is) )?(?:an? )?"
    r"(?:fake|scam|ripper|imposte?o?r|not (?:mine|ours|us|me)\b|фейк|кидал|мошенни|не (?:мо[йяеи]|наш\w*|я|мы)\b"
    r"|(?:was|has been|got) (?:hacked|stolen)|угнан|угнали|взломан)"
)
_REACH = 120


def mark_owners(text: str, lines: list[Line]) -> None:
    """Sets `disowned` on an identifier that is someone else's, and `first_person` on one called the author's own."""
    heading = ""
    for line in lines:
        cue, position = heading, line.start
        for span in line.spans:
            if "kind" in span.details:
                cue = _mark_owner(text, line, span, position, cue)
                position = span.end
        # A heading governs the identifiers listed right under it.
        if position == line.start:
            words = text[max(line.start, line.end - _REACH) : line.end].rstrip(" *")
            heading = _last_cue(_SENTENCE_END.split(words.lower())[-1]) if words.endswith(":") else ""
        elif cue != heading or text.startswith("\n\n", line.end):
            heading = ""


def _mark_owner(text: str, line: Line, span: Span, position: int, carried: str) -> str:
    """`carried` is the cue that held for the identifier before, which holds on through a list."""
    *earlier, sentence = _SENTENCE_END.split(text[max(position, span.start - _REACH) : span.start].lower())
    cue = _last_cue(sentence) or ("" if earlier else carried)
    if _DISOWNED_AFTER.match(text[span.end : min(line.end, span.end + _REACH)].lower()):
        span.details["disowned"] = WARNING
        return ""
    if cue == _OWN:
        span.details["first_person"] = True
    elif cue in (WARNING, ESCROW, REFERRAL):
        span.details["disowned"] = cue
    return cue


def _last_cue(sentence: str) -> str:
    """A later cue overrules an earlier one only in a new clause: "scammers use my name: ..." still warns, while
    "beware of fakes, my only contact is ..." does not."""
    cue, end = "", 0
    for match in _CUE.finditer(sentence):
        name = str(match.lastgroup)
        new_clause = re.search("[,:(–—]| - ", sentence[end : match.start()])
        if name == _CONTACT:
            overrules = not cue or (cue == ESCROW and new_clause)
        else:
            overrules = cue in ("", _CONTACT, _OWN) or name == WARNING or new_clause
        if overrules:
            cue, end = name, match.end()
    return "" if cue == ESCROW and _ESCROW_IS_OFFERED.search(sentence, end) else cue
