"""The words that say whose a contact is."""

import re

WARNING = "warning"
ESCROW = "escrow"
REFERRAL = "referral"
OWN = "own"
CONTACT = "contact"

_MEANS = r"""
    contacts? | icq | uin | jabber | jid | xmpp | telegram | tg | skype | discord | tox | e-?mail | mail | msn | aim
    | phone | number | handle | id | address | wallet | channel | bot | support | (?:web\ ?)?site | shop | store | key
    | контакт\w* | ас(?:я|ю|ьк\w+) | жаб\w+ | джаб\w+ | телег\w+ | тг | скайп\w* | почт\w+ | мыло | номер | телефон
    | кошел\w+ | канал | бот | сайт\w* | магазин | шоп | саппорт\w* | адрес | ключ
"""
_CUES = {
    WARNING: r"""
        fakes?\b | imposte?o?rs? | impersonat | scamm?(?:er|ed) | ripp(?:er|ed) | beware | fraudster | pretend | posing
        | look-?alike | copycat | blacklist(?:ed)?\b | not\ (?:mine|ours|us|me|my|our|affiliated)\b
        | nothing\ to\ do\ with
        | (?:do\ not|don['’]?t|never)\ (?:write|pay|send|deal|trust|contact|message|add|use)\b
          (?!\ (?:me\ |us\ )?(?:in|on|via|here|pm))
        | (?:was|been|got|is)\ (?:hacked|stolen|compromised) | (?:using|under|in)\ (?:my|our)\ (?:name|brand|logo)
        | фейк | кидал[аыуо] | кинул | мошенни | самозван | поддел | двойник | клон(?:а|ы|ов)?\b | скамер | ответчик
        | не\ (?:мо[йяеи]|наш\w*|я|мы)\b | не\ (?:пишите|ведитесь|платите|шлите|переводите)(?!\ (?:мне\ )?(?:в|на)\ )
        | угнан | угнали | взломан | украден | от\ (?:моего|нашего)\ имени | выда\w+\ себя
        | не\ име\w+\ (?:\w+\ ){0,3}отношения
    """,
    ESCROW: r"escrow | middle\ ?man | guarantor | arbit(?:er|rat) | гарант(?:а|у|ом|ы|ов|е)?\b | арбитр(?:а|у|ом)?\b",
    REFERRAL: rf"""
        (?:his|her|their|его|ее|её|их)\ (?:\w+\ )?(?:{_MEANS})\b
        | (?:contact|add|ask|message|write\ to|pm)\ (?:him|her|them)\b
        | (?<!we\ )recommend\b | vouch\ for
        | (?:bought|ordered|rented|got\ (?:it|mine))\ (?:\w+\ ){{0,3}}from(?!\ (?:me|us))
        | (?:пиши\w*|стучи\w*|обращай\w+)\ (?:ему|ей|им|к\ нему|к\ ним)\b | рекомендую\b | советую\b
        | (?:брал|беру|взял|купил|покупал)а?\ (?:\w+\ ){{0,3}}у\b
    """,
    OWN: rf"""
        (?:my|our|official|мо[йяеиюё]|наш\w*|официальн\w+|единственн\w+|настоящ\w+)\ (?:[\w-]+\ ){{0,2}}(?:{_MEANS})\b
        | (?:mine|ours|мой|моя|наш|наша)(?=\ ?(?:[:—–-]|is\b)) | i\ (?:run|own)\b
        | (?:contact|add|pm|dm|message|msg|write(?:\ to)?|reach|e-?mail|hit|ping|text|call)\ (?:me|us)\b
        | (?:(?:на)?пиши\w*|писать|стучи\w*|стукни\w*|обращ\w+)\ (?:мне|нам|ко\ мне|к\ нам)\b
        | связ\w+\ (?:со\ мной|с\ нами)
    """,
    CONTACT: r"""
        (?:contacts?|support|sales|orders?)\b | контакт | связ[ьи] | саппорт | поддержк | заказ | пишите | писать
        | стучи | обращ
    """,
}
_CUE = re.compile(r"\b(?:" + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _CUES.items()) + ")", re.VERBOSE)
# "Escrow accepted, jabber: ..." offers escrow and then gives the seller's own address.
# "Escrow welcome via ..." does not.
_ESCROW_IS_OFFERED = re.compile(
    r",|(?:accept|welcome|\bok\b|possible|available|приветств|возмож|за ваш)(?!.*(?:via |through |через |\()$)"
)
_CALLED_FAKE = re.compile(
    r"""[ *)]* (?:[-–—(=:]\ *)? (?:(?:is|are|was|has(?:\ been)?|это|it['’]s|this\ is)\ )? (?:an?\ )?
    (?: fake | scam | ripper | imposte?o?r | not\ (?:mine|ours|us|me)\b | nothing\ to\ do | hacked | stolen | got\ h[ai]
      | фейк | кидал | мошенни | не\ (?:мо[йяеи]|наш\w*|я|мы)\b | угнан | угнали | взломан )""",
    re.VERBOSE,
)
# A moderator says "the real contact is ..." as readily as its owner does.
_CALLED_GENUINE = re.compile(r"\b(?:official|официальн|единственн|настоящ)")
_SPEAKER = re.compile(r"\b(?:i|we|my|our|me|us|mine|ours|я|мы|мо[йяеиюё]|наш\w*|меня|мне|на[см]|нами|мной)\b")
_NAMED_AS_ANOTHERS = re.compile(
    r"""\b(?: unlike | (?:cheaper|better|faster)\ than | (?:powered|protected)\ by | re-?sell(?:er\ of|er\ for|ing)?:?
      | similar\ to(?:\ that\ of)?
      | (?:hosted|runs|running|sits)\ (?:on|by|with) | в\ отличие\ от | (?:дешевле|лучше|быстрее),?\ чем(?:\ [ув])?
      | аналог | реселл?ер(?:ом|ы|ами)? | (?:хостится|крутится|стоит|стоят|лежит|висит|сайт)\ (?:у|на) )\ \Z""",
    re.VERBOSE,
)


def is_only_called_genuine(sentence: str) -> bool:
    return bool(_CALLED_GENUINE.search(sentence)) and not _SPEAKER.search(sentence)


def is_rival_or_supplier(before: str) -> bool:
    return bool(_NAMED_AS_ANOTHERS.search(before))


def is_called_fake(after: str) -> bool:
    return bool(_CALLED_FAKE.match(after))


def cues_in(words: str) -> set[str]:
    return {str(match.lastgroup) for match in _CUE.finditer(words)}


def first_cue(words: str) -> str:
    return str(match.lastgroup) if (match := _CUE.search(words)) else ""


def last_cue(sentence: str) -> str:
    """A later cue overrules an earlier one only in a new clause: "scammers use my name: ..." still warns, while
    "beware of fakes, my only contact is ..." does not."""
    cue, end = "", 0
    for match in _CUE.finditer(sentence):
        name = str(match.lastgroup)
        new_clause = re.search("[,:(–—]| - ", sentence[end : match.start()])
        if name == CONTACT:
            overrules = not cue or (cue == ESCROW and new_clause)
        else:
            overrules = (
                cue in ("", CONTACT, OWN) or name == WARNING or new_clause or match[0].startswith(("offici", "официал"))
            )
        if overrules:
            cue, end = name, match.end()
    return "" if cue == ESCROW and _ESCROW_IS_OFFERED.search(sentence, end) else cue
