"""The posts that a Discourse page carries as JSON for its scripts to show."""

import json
from typing import Any

from selectolax.lexbor import LexborNode

from dashboard.readers.pages.page import Page, Post, parse, values


def preloaded_posts(page: Page) -> list[Post]:
    if "data-preloaded" not in page.html:
        return []
    scripts = [node.text() for node in page.tree.css("script#data-preloaded")]
    try:
        return [
            _post(post)
            for store in (*values(page.tree, "[data-preloaded]", "data-preloaded"), *scripts)
            for key, topic in json.loads(store).items()
            if key.startswith("topic_") and key[6:].isdigit()
            for post in json.loads(topic)["post_stream"]["posts"]
            # The others are notes such as "closed this topic".
            if post.get("post_type") != 3
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return []  # the page shows them too


def _post(post: dict[str, Any]) -> Post:
    body: LexborNode | None = parse(post["cooked"]).tree.body
    author, date = str(post.get("username") or ""), str(post.get("created_at") or "")
    return Post(author, date, [body] if body else [], None, str(post["id"]), int(post["post_number"]))
