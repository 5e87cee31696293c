"""What one page holds: the posts of a known engine or of any other, listings, or a table."""

from dashboard.readers.files import Options
from dashboard.readers.pages.address import address_of, title_of
from dashboard.readers.pages.body import compact
from dashboard.readers.pages.capture import Capture, check_size
from dashboard.readers.pages.chats import chat_contents
from dashboard.readers.pages.clock import captured_at, zone_of
from dashboard.readers.pages.discourse import preloaded_posts
from dashboard.readers.pages.encodings import page_encoding
from dashboard.readers.pages.engines import Engine, known_posts
from dashboard.readers.pages.general.posts import find_posts
from dashboard.readers.pages.grids import table_contents
from dashboard.readers.pages.market import listings
from dashboard.readers.pages.outline import outline_of
from dashboard.readers.pages.page import Page, Post, parse, values
from dashboard.readers.pages.refusals import why_no_posts
from dashboard.readers.records import Contents, Row
from extraction.errors import InputError


def contents_of_capture(capture: Capture, options: Options, profiles: bool = True) -> Contents:
    check_size(len(capture.data))
    encoding = options.encoding or page_encoding(capture.data, capture.charset)
    html = capture.data.decode(encoding, "replace").lstrip("\ufeff")
    contents = _contents(parse(html, capture.url, capture.captured), options, profiles)
    contents.encoding = encoding
    return contents


def _contents(page: Page, options: Options, profiles: bool) -> Contents:
    engine, posts = known_posts(page) if profiles else (None, [])
    # A forum's post may embed a chat's message.
    if profiles and not engine and (chat := chat_contents(page)):
        return chat
    if profiles and len(preloaded := preloaded_posts(page)) >= max(1, len(posts)):
        return _thread(page, preloaded, "Discourse page", engine)
    if engine and (engine.dateless or any(post.date for post in posts)):
        return _thread(page, posts, f"{engine.name} page", engine)
    if not engine and (table := table_contents(page, options)):
        return table
    outline = outline_of(page.tree.body or page.tree.css("html")[0])
    found, written = find_posts(outline)
    # A restyled theme may have moved only the dates.
    if engine and len(found) < len(posts):
        return _thread(page, posts, f"{engine.name} page", engine)
    if not engine and (rows := listings(page, outline, written)):
        site = address_of(page, [], known_engine=False).site
        return Contents("Market page", iter(rows), site=site, captured=captured_at(page))
    if not found:
        raise InputError(why_no_posts(page))
    return _thread(page, found, "Forum page of an unknown engine", None)


def _thread(page: Page, posts: list[Post], description: str, engine: Engine | None) -> Contents:
    address = address_of(page, posts, known_engine=bool(engine))
    title = title_of(page, list(engine.title) if engine else [])
    thread_id = address.thread_id or title[:400]
    rows = []
    for line, post in enumerate(posts, 1):
        opens = post.number == 1 if post.number else line == 1 and address.first_page
        # An opening post that is repeated on every page is still one post.
        post_id = post.post_id or (f"thread-{thread_id}"[:200] if engine and engine.opener and opens else "")
        text = compact(post.body, post.signature, address.url, ruler=not engine or engine.ruler)
        rows.append(Row(line, post_id, thread_id, title, post.author, post.date, text, opens=opens))
    language = next(iter(values(page.tree, "html", "lang")), "en").lower()
    order = (
        engine.date_order if engine and language.startswith("en") and all("." not in row.date for row in rows) else ""
    )
    typed = "\n".join(row.text for row in rows)
    zone = zone_of(page, typed)
    captured = captured_at(page, zone, order, typed)
    return Contents(description, iter(rows), site=address.site, captured=captured, date_order=order, time_zone=zone)
