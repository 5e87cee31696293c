"""Turns what each engine stores into BB-code or HTML that the cleaner knows."""

import html
import re
from collections.abc import Callable

_XML_TAG = re.compile(r"<[^<>]*+>")
_PHPBB_SMILEY = re.compile(r"<!-- s([^\s<>]{1,50}) --><img [^<>]*+><!-- s\1 -->")
_VBULLETIN_QUOTE = re.compile(r"(\[quote=[^\[\];]{1,200}+);n\d++\]", re.IGNORECASE)
_SMF_QUOTE = re.compile(r"\[quote author=([^\n]{1,200}?)(?: link=[^\[\]]{0,500}+| date=\d++)\]", re.IGNORECASE)
_SMF_BARE_QUOTE = re.compile(r"\[quote author=([^\[\]\n]{1,200}+)\]", re.IGNORECASE)
# The number of an attachment, or its settings, would read as the author's words.
_ATTACHMENT = re.compile(r"\[(attach|img2)\b[^\[\]]{0,300}+\](?:n?\d{1,12}+|\{[^\[\]]{0,2000}+)\[/\1\]", re.IGNORECASE)
_IPB_BLOCK = r"</?(?:p|div|blockquote|[ou]l|li|br)\b[^<>]{0,1000}+>"
_IPB_INDENT = re.compile(rf"(?:(?<!\s)\s++)?({_IPB_BLOCK})\s*+")
_IPB_EMBED = re.compile(r"</?(?:iframe|video|source|figure)\b[^<>]{0,2000}+>")
_IPB_PATH = re.compile(r"<(?:#EMO_DIR#|___base_url___|fileStore\.\w++|\{\w++\}|% \w++ %)>")
_IPB_SMILEY = re.compile(r"<img [^<>]{0,300}?(?:emoid=|bbc_emoticon|data-emoticon|style_emoticons)[^<>]{0,500}+>")
# IPB 1 and 2 store a quote as it is drawn, between comments.
_IPB_QUOTE = re.compile(
    r"<!--(?:quoteo(?:\((?:[^<>]{0,200}?name=)?([^<>]{0,200}?)\))?|QuoteBegin-?([^<>+]{0,200}?)(?:\+[^<>]{0,100}?)?)-->"
    r".{0,1000}?<!--(?:quotec|QuoteEBegin)-->",
    re.DOTALL,
)
_IPB_QUOTE_END = re.compile(r"<!--QuoteEnd-->.{0,300}?<!--QuoteEEnd-->", re.DOTALL)
_IPB_NAMED_QUOTE = re.compile(r"\[quote name=(&#0?39;|&quot;)(.{1,200}?)\1[^\[\]]{0,300}+\]", re.IGNORECASE)
_IPB_CITATION = re.compile(r"<div class=[\"']ipsQuote_citation[^<>]{0,300}+>[^<>]{0,300}+</div>")
_CRIMEBB_CITING = re.compile(r"\*\*\*CITING\*\*\*(\[(?:https?://[^\[\]\s]{0,500}+|-?\d*+)\])?")
_CRIMEBB_PAIR = re.compile(r"\*\*\*(LINK|IMG|IFRAME|ATTACHMENT|CODE)\*\*\*(.*?)\*\*\*\1\*\*\*", re.DOTALL)
_CRIMEBB_TARGET = re.compile(r"\[((?:\w{2,10}:|www\.|/)[^\[\]\s]*+)\]")


def _quote_by(author: str | None) -> str:
    return f'[quote="{html.escape(html.unescape(author))}"]' if author else "[quote]"


def _phpbb(text: str, stamp: str) -> str:
    # Since 3.2 a post is XML, whose text is what its author typed.
    if text.startswith(("<t>", "<r>", "<t ", "<r ")):
        return _XML_TAG.sub("", text.replace("<br/>\n", "\n").replace("<br/>", "\n").replace("</p><p>", "\n\n"))
    if stamp and stamp in text:
        for kind in (":u", ":o", ":m", ":1"):
            text = text.replace(f"{kind}:{stamp}]", "]")
        text = text.replace(f":{stamp}]", "]").replace(f":{stamp}=", "=")
    return _PHPBB_SMILEY.sub(r"\1", text)


def _xenforo(text: str, stamp: str) -> str:
    return _ATTACHMENT.sub("", text)


def _vbulletin(text: str, stamp: str) -> str:
    return _VBULLETIN_QUOTE.sub(r"\1]", _ATTACHMENT.sub("", text))


def _smf(text: str, stamp: str) -> str:
    """A name is written without quotation marks, spaces and all."""
    for pattern in (_SMF_QUOTE, _SMF_BARE_QUOTE):
        text = pattern.sub(lambda quote: _quote_by(quote[1].removeprefix("&quot;").removesuffix("&quot;")), text)
    return text


def _ipb(text: str, stamp: str) -> str:
    text = _IPB_EMBED.sub("", _IPB_SMILEY.sub("", _IPB_PATH.sub("", text)))
    if "\n\t" in text:  # its editor indents the HTML
        text = _IPB_INDENT.sub(r"\1", text)
    text = _IPB_QUOTE_END.sub("[/quote]", _IPB_QUOTE.sub(lambda quote: _quote_by(quote[1] or quote[2]), text))
    text = _IPB_NAMED_QUOTE.sub(lambda quote: _quote_by(quote[2]), text)
    # The inside of a quote has a class of its own, which would make it a second quote, by nobody.
    text = _IPB_CITATION.sub("", text).replace("ipsQuote_contents", "")
    return text.replace(" data-ipsquote-username=", " data-author=")


def _crimebb(text: str, stamp: str) -> str:
    """The same marker opens and closes. Inside a quote, one that names its source opens another."""
    if "***" not in text:
        return text
    depth = 0

    def cite(marker: re.Match[str]) -> str:
        nonlocal depth
        opens = not depth or bool(marker[1])
        depth += 1 if opens else -1
        return "[quote]" if opens else "[/quote]"

    # Twice, for an image inside a link.
    return _CRIMEBB_PAIR.sub(_crimebb_pair, _CRIMEBB_PAIR.sub(_crimebb_pair, _CRIMEBB_CITING.sub(cite, text)))


def _crimebb_pair(pair: re.Match[str]) -> str:
    kind, inner = pair.groups()
    if kind == "CODE":
        return f"[code]{inner}[/code]"
    if not (targets := list(_CRIMEBB_TARGET.finditer(inner))):
        return f"[img]{inner}[/img]" if kind == "IMG" else inner
    last = targets[-1]
    words = inner[: last.start()] + inner[last.end() :]
    return f"{words}[img]{last[1]}[/img]" if kind == "IMG" else f"[url={last[1]}]{words or last[1]}[/url]"


# Each is given the text and phpBB's stamp, the code that it adds to every tag of a post.
CONVERTERS: dict[str, Callable[[str, str], str]] = {
    "": lambda text, stamp: text,
    "phpbb": _phpbb,
    "vbulletin": _vbulletin,
    "xenforo": _xenforo,
    "smf": _smf,
    "ipb": _ipb,
    "crimebb": _crimebb,
}
