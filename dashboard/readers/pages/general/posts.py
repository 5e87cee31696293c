"""Makes posts of the chosen bodies: their nodes, bylines, signatures and ids."""

import re
from collections import Counter

from selectolax.lexbor import LexborNode

from dashboard.readers.pages.fields import id_in
from dashboard.readers.pages.general.bodies import Body, tightened
from dashboard.readers.pages.general.choosing import choose_threads
from dashboard.readers.pages.general.clues import Clues
from dashboard.readers.pages.general.sides import mark_sides
from dashboard.readers.pages.general.threads import Thread, frame_of
from dashboard.readers.pages.outline import SIGNATURE, Box, Outline
from dashboard.readers.pages.page import Post


def find_posts(outline: Outline) -> tuple[list[Post], set[int]]:
    """The posts, and the leaves of those bodies that have a date."""
    mark_sides(outline)
    clues = Clues(outline)
    threads = choose_threads(clues)
    posts = [post for thread in threads for post in _posts(clues, thread)]
    dated = [thread.bodies[number] for thread in threads for number in thread.dates.filled]
    return posts, {at for body in dated for at in range(body.start, body.end)}


def _posts(clues: Clues, thread: Thread) -> list[Post]:
    posts = []
    bodies = tightened(clues, thread.bodies)
    usual = {bodies[number].box.path for number in thread.authors.filled}
    for number, body in enumerate(bodies):
        author, date = thread.authors.filled.get(number), thread.dates.filled.get(number)
        text = clues.outline.text(body.start, body.end)
        # A box without a byline is an advert or the reply form, unless it stands just where the posts do.
        if not (date or author) and not (text and body.box.path in usual and not thread.dates.filled):
            continue
        # A decoy for scrapers has one number for its name, date and text.
        if not date and text.isdigit() and len(text) > 8:
            continue
        frame = frame_of(thread, number)
        outside = (*clues.leaves[frame.start : body.start], *clues.leaves[body.end : frame.end])
        shown = next((int(leaf.text[1:]) for leaf in outside if re.fullmatch(r"#[0-9]{1,6}", leaf.text)), None)
        limit = bodies[number + 1].start if number + 1 < len(bodies) else len(clues.leaves)
        signature = _signature(clues, body, min(limit, frame.end + 1))
        posts.append(
            Post(
                author.value if author else "",
                date.value if date else "",
                _nodes(clues, body),
                signature,
                _id(body, frame),
                shown,
            )
        )
    # Numbers that only count the posts of this page would be those of the next page too.
    ids = [post.post_id for post in posts]
    counted = all(len(one) < 4 for one in ids) or max(Counter(filter(None, ids)).values()) > 1
    return [post._replace(post_id="") for post in posts] if counted else posts


def _signature(clues: Clues, body: Body, end: int) -> LexborNode | None:
    for leaf in clues.leaves[body.end : end]:
        box = leaf.box
        if box.zone & SIGNATURE:
            while box.parent and box.parent.zone & SIGNATURE:
                box = box.parent
            return box.node
        if leaf.text.startswith("_" * 10) and box.start >= body.end:
            return box.node
    return None


def _nodes(clues: Clues, body: Body) -> list[LexborNode]:
    box = body.box
    if (body.start, body.end) == (box.start, box.end):
        return [box.node]
    nodes = list(box.node.iter(include_text=True))
    places = {node.mem_id: at for at, node in enumerate(nodes)}

    def place(at: int) -> int:
        child = next((child for child in box.children if child.start <= at < child.end), None)
        return places[(child or clues.leaves[at]).node.mem_id]

    return nodes[place(body.start) : place(body.end - 1) + 1]


def _id(body: Body, frame: Box) -> str:
    box: Box | None = body.box
    while box and frame.start <= box.start and box.end <= frame.end:
        for key in ("data-post-id", "data-comment-id", "data-id", "id"):
            if not re.search("(?i)user|member|author", value := box.node.attrs.get(key) or "") and id_in(value):
                return id_in(value)
        box = box.parent
    return ""
