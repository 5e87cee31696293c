"""What a link stands for: a web page, or an account on a messenger."""

import re
from urllib.parse import unquote

from .checksums import is_onion
from .hosts import URL_PARTS, canonical_host, canonical_ip, public_host, without_www
from .identifier import Identifier, identify

DEFANGED_HTTP = re.compile(r"^h[txх*]{2}[pр]")
HOST_ALIASES = {"telegram.me": "t.me", "telegram.dog": "t.me", "discordapp.com": "discord.com"}
TELEGRAM_PAGES = "share|proxy|socks|addstickers|addemoji|addlist|addtheme|setlanguage|joinchat|login|invoice|boost|iv"
# The pattern for a host with its path, the kind, and the spelling of the value. Invite codes are case-sensitive.
ACCOUNT_LINKS = [
    (re.compile(pattern, re.IGNORECASE), kind, spell)
    for pattern, kind, spell in (
        (r"(?:t\.me/\+|wa\.me/\+?)([0-9]{10,15})(?![\w-])", "phone", "+{}".format),
        (
            r"(?:api\.whatsapp\.com/send/?|viber://\w+/?|tg://resolve)\?(?:phone|number)=\+?([0-9]{10,15})\b",
            "phone",
            "+{}".format,
        ),
        (r"(?:t\.me/(?:\+|joinchat/)|tg://join\?invite=)([\w-]+)", "telegram", "+{}".format),
        (rf"t\.me/(?:s/)?@?(?!(?:{TELEGRAM_PAGES})\b)(\w{{3,32}})(?![\w-])", "telegram", str.lower),
        (r"tg://resolve/?\?domain=@?(\w{3,32})\b", "telegram", str.lower),
        (r"(\w{4,32})\.t\.me(?:/|$)", "telegram", str.lower),
        (r"(?:icq\.im/|icq\.com/(?:people/|whitepages/\S*?uin=)?)([1-9][0-9]{4,8})\b", "icq", str),
        (r"icq\.im/(\w[\w.]{2,31})$", "handle", str.lower),
        (r"(?:discord\.gg|discord\.com/invite)/([\w-]+)", "discord", "discord.gg/{}".format),
        (r"matrix\.to/#/([@#][\w.=-]+:[\w.-]+)", "matrix", str.lower),
        (r"skype://([\w.:-]{3,64})", "skype", str.lower),
        (r"(join\.skype\.com/(?:invite/)?\w+)", "skype", str),
    )
]
APP_SCHEMES = frozenset({"tg", "viber", "skype"})


def read_link(text: str, start: int, end: int) -> Identifier | None:
    """A link with or without its scheme, or a bare host."""
    words = text[start:end]
    if words.partition("://")[0].lower() in APP_SCHEMES:
        return _read_account(words, start, end)
    parts = URL_PARTS.fullmatch(words)
    host = parts and _read_host(parts["host"], bool(parts["scheme"]))
    if not parts or not host:
        return None
    site, path = without_www(host), parts["path"] or ""
    if account := _read_account(HOST_ALIASES.get(site, site) + path, start, end):
        return account
    if host.endswith(".onion"):
        name = host.split(".")[-2]
        return identify(start, end, "onion", f"{name}.onion", is_onion(name))
    if not parts["scheme"] and path in ("", "/"):
        return identify(start, end, "ip" if canonical_ip(host) else "domain", site.strip("[]"))
    scheme = DEFANGED_HTTP.sub("http", (parts["scheme"] or "").lower()).replace("fxp", "ftp")
    prefix = f"{scheme}://" if scheme else ""
    return identify(start, end, "url", f"{prefix}{parts['user'] or ''}{host}{parts['port'] or ''}{path}")


def _read_host(host: str, has_scheme: bool) -> str | None:
    if (host[-1].isdigit() or host[0] == "[") and (address := canonical_ip(host)):
        return f"[{address}]" if ":" in address else address
    # A scheme shows that a link is meant, even under a suffix that no registry knows.
    if has_scheme:
        return canonical_host(host) if "." in host.strip(".") else None
    return public_host(host)


def _read_account(link: str, start: int, end: int) -> Identifier | None:
    link = unquote(link)
    for pattern, kind, spell in ACCOUNT_LINKS:
        if match := pattern.match(link):
            return identify(start, end, kind, spell(match[1]))
    return None
