"""Which site, thread and page of the thread a page is."""

import re
from collections import Counter
from typing import NamedTuple
from urllib.parse import unquote

from dashboard.readers.addresses import thread_of
from dashboard.readers.pages.fields import id_in
from dashboard.readers.pages.links import absolute, host_of, unarchived
from dashboard.readers.pages.page import Page, Post, values, words

# As Chrome, Internet Explorer, SingleFile and HTTrack note it.
_SAVED_FROM = re.compile(r"<!--[^>]{0,200}?(?:saved from url=\(\d+\)|\burl: |Mirrored from )(\S+)")
_PAGE = re.compile(r"(?:[?&;/]page[-=/]?|/p(?=\d+/?$)|-page-|/index(?=\d+\.html))(\d{1,6})/?", re.IGNORECASE)
_OFFSET = re.compile(r"(?:[?&;](?:start|st|offset)=|topic[=,]\d+\.)(\d{1,9})")
_SESSION = re.compile(r"[?&;](?:s|sid|phpsessid)=\w+|#.*", re.IGNORECASE)
_CURRENT_PAGE = (
    "[class*=pagina i] :is(.active, .current, .selected, [class*=_current], [class*=_active], [aria-current]), "
    ".pagination > span > strong, .pagelink > strong, .paging > strong, .pagelinks > strong, .current_page, "
    ".pagenav td.alt2 strong, .pagecurrent, .pageNav-page--current, .PageNav .currentPage, .Pager .Highlight"
)
_TITLE_PARTS = re.compile(r" (?:[-–—|•»/]|::) ")
_PAGE_IN_TITLE = re.compile(
    r"\W+(?:page|страница|стр\.|seite) \d+(?: (?:of|из|von) \d+)?\)?| \[(?:Archive|Архив)\](?= -)", re.IGNORECASE
)
_TITLE_LABEL = re.compile(r"^(?:Re|Topic|Тема|Thread|View topic|Просмотр темы) ?[:-] ", re.IGNORECASE)


class Address(NamedTuple):
    url: str
    site: str
    thread_id: str
    # None when nothing shows which page it is.
    first_page: bool | None


def address_of(page: Page, posts: list[Post], known_engine: bool) -> Address:
    urls = own_urls(page)
    links = _engine_links(page, posts)
    thread_id = next(filter(None, map(thread_of, urls)), "")
    if not thread_id and (known_engine or not urls):
        # Its buttons and page numbers name the thread again and again.
        ids = {post.post_id for post in posts}
        to_posts = [link for link in links if "#" in link and id_in(link) in ids - {""} and thread_of(link)]
        counts = Counter(filter(None, map(thread_of, to_posts or links))).most_common(2)
        if counts and (len(counts) == 1 or counts[0][1] > counts[1][1]):
            thread_id = counts[0][0]
    home = next(filter(host_of, [*urls, *values(page.tree, "base", "href")]), "") or _home(page, links, thread_id)
    if not thread_id and urls:
        path = re.sub(r"^\w+://[^/]*", "", _SESSION.sub("", _OFFSET.sub("", _PAGE.sub("", urls[0]))))
        thread_id = unquote(path).strip("/")[-400:]
    base = next(iter(values(page.tree, "base", "href")), "")
    return Address(absolute(base, home), host_of(home), thread_id, _is_first_page(page, urls))


def own_urls(page: Page) -> list[str]:
    saved = _SAVED_FROM.search(page.html, 0, 5000)
    urls = [
        *values(page.tree, "link[rel=canonical]", "href"),
        page.url,
        saved and (saved[1] if "//" in saved[1] else f"http://{saved[1]}"),
        *values(page.tree, "meta[property='og:url']", "content"),
    ]
    return [unarchived(url[:2000]) for url in urls if url and not url.startswith(("file:", "about:", "cid:"))]


def title_of(page: Page, selectors: list[str]) -> str:
    for selector in selectors:
        if (node := page.tree.css_first(selector)) and (title := words(node)):
            return _TITLE_LABEL.sub("", title)
    whole = _PAGE_IN_TITLE.sub("", words(node)[:1000]) if (node := page.tree.css_first("title")) else ""
    # The page's title holds the thread's and the site's. A heading tells which is which.
    headings = [words(node) for node in page.tree.css("h1, h2")[:20]]
    shown = [*values(page.tree, "meta[property='og:title']", "content"), *headings]
    parts = _TITLE_PARTS.split(whole)
    if fitting := [text for text in shown if len(text) > 3 and text in whole and (text != whole or len(parts) == 1)]:
        leading = [text for text in fitting if whole.startswith(text)]
        return _TITLE_LABEL.sub("", max(leading or fitting, key=len))
    if viewing := re.search("(?:View topic|Просмотр темы) - (.+)", whole):
        return viewing[1]
    return (parts[0] if len(parts[0]) > 15 else max(parts, key=len)) or next(iter(headings), "")


def _engine_links(page: Page, posts: list[Post]) -> list[str]:
    """Those that no member wrote."""
    written = [node for post in posts for node in (*post.body, post.signature) if node and node.is_element_node]
    theirs = {link.mem_id for node in written for link in node.css("a")}
    links = [node.attrs.get("href") or "" for node in page.tree.css("a[href]") if node.mem_id not in theirs]
    return links + values(page.tree, "form", "action")


def _home(page: Page, links: list[str], thread_id: str) -> str:
    """Where the page has no address of its own, one that is surely on its site."""
    own = [link for link in links if thread_id and link.startswith("http") and thread_of(link) == thread_id]
    # A button for sharing has the thread's address in its query.
    own = [link for link in own if not re.search("(?i)=https?(?::|%3a)", link)]
    feeds = values(page.tree, "link[rel=alternate][type*=xml]", "href")
    hosts = Counter(host_of(link) for link in links[:300] if not link.startswith(("#", "javascript:")))
    usual = [
        link
        for host, count in hosts.most_common(1)
        if 2 * count > hosts.total()
        for link in links
        if host and host in link
    ]
    return next(filter(host_of, [*own, *usual, *feeds]), "")


def _is_first_page(page: Page, urls: list[str]) -> bool | None:
    for url in urls:
        if ((number := _PAGE.search(url)) and int(number[1]) > 1) or ((skip := _OFFSET.search(url)) and int(skip[1])):
            return False
    # SMF's "prev" is the previous thread.
    if any("prev_next" not in href for href in values(page.tree, "link[rel=prev]", "href")):
        return False
    for node in page.tree.css(_CURRENT_PAGE):
        if (current := words(node)).isdecimal():
            return current == "1"
    return True if urls else None
