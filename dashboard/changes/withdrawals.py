"""Words with which a seller takes a value back: "we no longer take PayPal", "старый ICQ 700100200 угнали"."""

import re

from dashboard.models import Identifier, Span
from extraction.lexicon import lexicon
from extraction.values.denials import DENIED

# "No VPS left" and "no Skype" are too often about one plan or one day.
_DENIABLE = ("location", "payment_method")
_REACH = 80
_CLAUSE_END = re.compile(r"[\n,;!?]|\.(?:\s|$)|\b(?:new|now|instead|write|нов\w+|теперь|пишите)\b")
_GONE_BEFORE = re.compile(
    r"""\b (?: old | former | previous | lost(?:\ access\ to)? | stolen | hacked | no\ longer\ us(?:e|ing)
             | стар(?:ый|ая|ое|ую|ого|ой) | прежн\w+ | бывш\w+ | угнали | угнан\w* | взломали | утерян\w* | потерял\w*
             | больше\ не\ (?:использу|пользу)\w+ )
        (?P<between>(?:\ [\w-]+){0,3}) [\s:(–—@-]* \Z""",
    re.VERBOSE,
)
# Besides a channel's name, what may stand between "old" and the contact. "Old customers" withdraws nothing.
_CAPTION = re.compile(
    r"my|our|the|contacts?|account|address|number|(?:web)?site|domain|wallet|support|bot"
    r"|мо[йяюё]|наш\w*|контакт\w*|акк\w*|адрес\w*|номер\w*|сайт\w*|домен\w*|кошел\w+|саппорт\w*|бот"
)
_GONE_AFTER = re.compile(
    r"""[\s:)(–—-]* (?:(?:is|was|has\ been|got|был[аи]?|у\ нас|у\ меня)\ )?
        (?: no\ longer | not\ (?:in\ use|used|valid|active|ours|mine) | stolen | hacked | hijacked | lost | closed
          | dead | banned | blocked | больше\ не\b | более\ не\b
          | не\ ?(?:актуал|действ|использ) | угна[нл] | взлома[нл] | укра[дл] | утерян | потерян
          | закрыт | заблокирова | забанен )""",
    re.VERBOSE,
)


def withdraws(span: Span) -> bool:
    if span.part != Span.Part.BODY or span.region:
        return False
    if not span.identifier_id:
        return span.label in _DENIABLE and span.details.get("disowned") == DENIED
    text = span.post.text
    before = _CLAUSE_END.split(text[max(span.start - _REACH, 0) : span.start].casefold())[-1]
    after = text[span.end : span.end + _REACH].casefold().partition("\n")[0]
    # "If @desk is blocked, write to ..." withdraws nothing, and "203.0.113.5 is blocked in China" neither.
    if re.search(r"\b(?:if|case|when|если|случае)\b", before) or span.details["kind"] in ("ip", "cidr", "asn"):
        return False
    if (cue := _GONE_BEFORE.search(before)) and all(map(_is_caption, cue["between"].split())):
        return True
    is_site = span.details["kind"] in Identifier.WEB_KINDS
    return bool(_GONE_AFTER.match(after)) and not (is_site and re.search("block|блок", after))


def _is_caption(word: str) -> bool:
    return bool(_CAPTION.fullmatch(word) or lexicon().exact("channel", word))
