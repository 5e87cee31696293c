"""The BB-code and HTML that the cleaner knows. Anything else in brackets, such as [at] or [NL], is text."""

import re

QUOTES = frozenset({"quote", "blockquote", "q", "цитата", "woltlab-quote"})
SIGNATURES = frozenset({"sig", "signature"})
LITERALS = frozenset({"code", "php", "noparse", "plain", "icode", "nobbc"})
LINKS = frozenset({"url", "email", "a", "link", "img", "iurl", "ftp"})
TITLED = frozenset({"spoiler", "cut", "offtop"})
CELLS = frozenset({"td", "th"})
_HEADINGS = "h1 h2 h3 h4 h5 h6"
BLOCKS = frozenset(
    f"{_HEADINGS} p div li * ul ol list table tr hr pre center left right justify align indent heading "
    "dl dt dd section aside article footer header details summary doublepost code php spoiler cut offtop move "
    "woltlab-spoiler".split()
)
VOID = frozenset({"br", "hr", "img", "wbr", "*"})
# Words that people also put in brackets. Each is a tag only when the next of its name closes it.
PAIRED = {
    name: re.compile(rf"\[(/?){name}\b", re.IGNORECASE)
    for name in "hidereply hidethanks reply likes club thread post member ftp move nobbc abbr".split()
}
# vBulletin draws [post]123[/post] as a link. On its own, the number would pass for a price or an ICQ number.
NUMBERED_LINK = re.compile(r"\[(post|thread)\]\d{1,12}(?=\[/\1\])", re.IGNORECASE)
# IPB's mention has no end, and shows the name in its option.
MENTION = re.compile(r"""\[member=(["']|&quot;|&#0?39;)([^\n]{1,100}?)\1\]""", re.IGNORECASE)

_BB_NAMES = (
    f"{_HEADINGS} b i u s strike sub sup color colour size font highlight bgcolor glow shadow center left right "
    "justify align indent heading list ul ol li table tr td th hr br pre tt url iurl link email img image video "
    "media youtube attach attachment user mention spoiler ispoiler cut offtop hide hidden showtogroups doublepost "
    f"quote q цитата sig signature code php noparse plain icode {' '.join(PAIRED)}"
)
_HTML_NAMES = (
    f"{_HEADINGS} a b i u s p br hr wbr em strong span div font center small big strike del ins sub sup mark tt code "
    "pre blockquote cite ul ol li dl dt dd table thead tbody tfoot tr td th img section aside article footer header "
    "details summary html body woltlab-quote woltlab-spoiler woltlab-metacode"
)

# Every repeat is bounded or possessive, so a post full of half-open tags is still read in linear time.
MARKUP = re.compile(
    rf"""(?=[\[<&\r\xa0])(?:
    \[(?P<bb_close>/)?(?P<bb>\*|(?:{_BB_NAMES.replace(" ", "|")})\b)
        (?P<bb_options>(?:\s?=|\ \w{{1,20}}=)
            (?:"[^"\n]{{0,300}}+"|&quot;[^\n]{{0,300}}?&quot;)?
            (?:[^\[\]\n]|\[[^\[\]\n]{{0,100}}+\]){{0,1000}}+
        )?
        (?::[a-z0-9]{{1,10}}){{0,2}}    # phpBB stamps each tag with the post's own code
    \]
    | <(?P<html_close>/)?(?P<html>{_HTML_NAMES.replace(" ", "|")})
        (?P<html_options>(?:\s++[\w:-]{{1,40}}+){{1,4}}?\s*+=(?:"[^"<]{{0,2000}}+"|'[^'<]{{0,2000}}+'|[^<>]){{0,1000}}+)?\s*+/?>
    | (?P<comment><!--[^<>]{{0,500}}-->)
    | (?P<character>&(?:[a-z][a-z0-9]{{1,30}}|\#\d{{1,7}}|\#x[0-9a-f]{{1,6}});|\r\n?|\xa0)
    )""",
    re.VERBOSE | re.IGNORECASE,
)

_VALUE = r"""(?:"(?P<double>[^"]*)"|'(?P<single>[^']*)'|&quot;(?P<escaped>.*?)&quot;|(?P<bare>{}))"""
MAIN_OPTION = re.compile(r"\s?=\s*" + _VALUE.format(r".+?(?=\s+\w+=|$)"))
TARGET_OPTION = re.compile(r"\b(?:href|src|url)\s*=\s*" + _VALUE.format(r"\S+"), re.IGNORECASE)
AUTHOR_OPTION = re.compile(
    r"\b(?:name|author|data-quote|data-author|data-username|data-ipsquote-username)=" + _VALUE.format(r"\S+")
)
CLASS_OPTION = re.compile(r"\bclass\s*=\s*" + _VALUE.format(r"\S+"), re.IGNORECASE)
QUOTE_CLASS = re.compile(r"quote|(?<!\S)(?:q|citation)(?!\S)", re.IGNORECASE)
# XenForo and vBulletin put the post itself in a <blockquote>, or in a box with "quote" in its class.
POST_CLASS = re.compile(r"messageText|postcontent|selectToQuote", re.IGNORECASE)
# Only a body that is HTML from end to end has scripts. In any other they are code that the author shows.
WHOLLY_HTML = re.compile(r"\s*<(?:div|p|span|blockquote|article|td)[\s>]", re.IGNORECASE)
SCRIPT = re.compile(r"<(script|style)[\s>].*?(?:</\1>|\Z)", re.IGNORECASE | re.DOTALL)
SIGNATURE_CLASS = re.compile(r"signature|(?<!\S)sig(?!\S)", re.IGNORECASE)
