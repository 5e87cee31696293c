"""The words that say whose a contact is."""

import re

WARNING = "warning"
ESCROW = "escrow"
REFERRAL = "referral"
OWN = "own"
_CONTACT = "contact"

_MEANS = (
    r"contacts?|icq|uin|jabber|jid|xmpp|telegram|tg|skype|discord|tox|e-?mail|mail|msn|aim|phone|number|handle|id"
    r"|address"
    r"|wallet|channel|bot|support|(?:web ?)?site|shop|store|domain|key|контакт\w*|ас(?:я|ю|ьк\w+)|жаб\w+|джаб\w+"
    r"|телег\w+|тг"
    r"|скайп\w*|почт\w+|мыло|номер|телефон|кошел\w+|канал|бот|сайт\w*|магазин|шоп|саппорт\w*|адрес|ключ"
)
_CUES = {
    WARNING: r"fakes?\b|imposte?o?rs?|impersonat|scamm?(?:er|ed)|ripper|beware|not (?:mine|ours|us|me|my|our)\b"
    r"|(?:do not|don['’]?t|never) (?:write|pay|send|deal"
    r"|trust|contact|message|add|use)\b(?! (?:me |us )?(?:in|on|via|here|pm))"
    r"|(?:was|been|got|is) (?:hacked|stolen|compromised)|фейк|кидал[аыуо]|кинул|мошенни|самозван|поддел"
    r"|клон(?:а|ы|ов)?\b"
    r"|не (?:мо[йяеи]|наш\w*|я|мы)\b|не (?:пишите|ведитесь|платите)(?! (?:мне )?(?:в|на) )|угнан|угнали|взломан"
    r"|украден",
    ESCROW: r"escrow|middle ?man|guarantor|arbit(?:er|rat)|гарант(?:а|у|ом|ы|ов|е)?\b|арбитр(?:а|у|ом)?\b",
    REFERRAL: rf"(?:his|her|their|его|ее|её|их) (?:\w+ )?(?:{_MEANS})\b"
    rf"|(?:contact|add|ask|message|write to|pm) (?:him|her|them)\b"
    r"|(?<!we )recommend\b|vouch for|(?:bought|ordered|rented|got (?:it|mine)) (?:\w+ ){0,3}from(?! (?:me|us))"
    r"|(?:пиши\w*|стучи\w*|обращай\w+) (?:ему|ей|им|к нему|к ним)\b|рекомендую\b|советую\b"
    r"|(?:брал|беру|взял|купил|покупал)а? (?:\w+ ){0,3}у\b",
    OWN: rf"(?:my|our|official|мо[йяеиюё]|наш\w*"
    rf"|официальн\w+|единственн\w+|настоящ\w+) (?:[\w-]+ ){{0,2}}(?:{_MEANS})\b"
    r"|(?:mine|ours|мой|моя|наш|наша)(?= ?(?:[:—–-]|is\b))"
    r"|(?:contact|add|pm|dm|message|msg|write(?: to)?|reach|e-?mail|hit|ping|text|call) (?:me|us)\b"
    r"|(?:(?:на)?пиши\w*|писать|стучи\w*|стукни\w*|обращ\w+) (?:мне|нам|ко мне|к нам)\b"
    r"|(?:связ\w+) (?:со мной|с нами)|i run\b|i own\b",
    _CONTACT: r"(?:contacts?|support|sales|orders?)\b|контакт|связь|связи|саппорт|поддержк|заказ|пишите|писать|стучи"
    r"|обращ",
}
_CUE = re.compile(r"\b(?:" + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _CUES.items()) + ")")
# "Escrow accepted, jabber: ..." offers escrow and then gives the seller's own address.
_ESCROW_IS_OFFERED = re.compile(r"accept|welcome|\bok\b|possible|available|приветств|соглас|возмож|за ваш|,")
DISOWNED_AFTER = re.compile(
    r"[ *)]*(?:[-–—(=:,] *)?(?:(?:is|are|это|it['’]s|this is) )?(?:an? )?"
    r"(?:fake|scam|ripper|imposte?o?r|not (?:mine|ours|us|me)\b|фейк|кидал|мошенни|не (?:мо[йяеи]|наш\w*|я|мы)\b"
    r"|(?:was|has been|got) (?:hacked|stolen)|угнан|угнали|взломан)"
)


def cues_in(words: str) -> set[str]:
    return {str(match.lastgroup) for match in _CUE.finditer(words)}


def last_cue(sentence: str) -> str:
    """A later cue overrules an earlier one only in a new clause: "scammers use my name: ..." still warns, while
    "beware of fakes, my only contact is ..." does not."""
    cue, end = "", 0
    for match in _CUE.finditer(sentence):
        name = str(match.lastgroup)
        new_clause = re.search("[,:(–—]| - ", sentence[end : match.start()])
        if name == _CONTACT:
            overrules = not cue or (cue == ESCROW and new_clause)
        else:
            overrules = cue in ("", _CONTACT, OWN) or name == WARNING or new_clause
        if overrules:
            cue, end = name, match.end()
    return "" if cue == ESCROW and _ESCROW_IS_OFFERED.search(sentence, end) else cue
