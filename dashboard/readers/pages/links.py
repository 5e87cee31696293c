"""Where a link in a post really leads."""

import base64
import re
from urllib.parse import unquote, urljoin, urlsplit

_PROTECTED = re.compile(r"/cdn-cgi/l/email-protection#([0-9a-f]+)")
_ARCHIVED = re.compile(r"^(?:https?://web\.archive\.org)?/web/\d{14}(?:\w\w_)?/(?=https?:)")
_REDIRECTOR = re.compile(
    r"""(?:\b(?:redir\w*|away|go|goto|out|outgoing|leav\w+|exit|external\w*|link\w*|proxy|url|click|deref\w*|safelink)
           (?:\.php|\.aspx?|\.html)?/?
         | //(?:www\.)?(?:anonym\.\w+|anonymz\.com|href\.li|hidereferrer\.\w+|nullrefer\.com)/)
        \?(?:[^#]{0,200}?=)??(?P<target>https?(?::|%3a)[^#]+|aHR0c[\w+/%=-]+)""",
    re.VERBOSE | re.IGNORECASE,
)


def unprotected(digits: str) -> str:
    """Cloudflare hides an e-mail address, or a Jabber one, as hex: a key, then each byte XORed with it."""
    try:
        key, *hidden = bytes.fromhex(digits)
    except ValueError:
        return ""
    return bytes(byte ^ key for byte in hidden).decode(errors="replace")


def host_of(url: str) -> str:
    try:
        return (urlsplit(unarchived(url)).hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def unarchived(url: str) -> str:
    return _ARCHIVED.sub("", url)


def absolute(href: str, base: str) -> str:
    try:
        return urljoin(base, unarchived(href))
    except ValueError:
        return ""


def target_of(href: str, base: str) -> str:
    """Empty for a link that leads nowhere, such as a button's."""
    href = href.strip()
    if protected := _PROTECTED.search(href):
        return f"mailto:{unprotected(protected[1])}"
    if not href or href.lower().startswith(("#", "javascript:", "data:", "file:", "cid:")):
        return ""
    if wrapped := _REDIRECTOR.search(href[:2000]):
        return _unwrapped(wrapped["target"]) or href
    return absolute(href, base)


def _unwrapped(target: str) -> str:
    if target.lower().startswith(("http:", "https:")):
        return target if "?" in target else target.partition("&")[0]
    target = unquote(target.partition("&")[0])
    if target.lower().startswith("http"):
        return target
    try:
        return base64.urlsafe_b64decode(target + "==").decode()
    except ValueError:
        return ""
