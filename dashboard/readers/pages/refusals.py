"""Why a page has no posts."""

import re

from dashboard.readers.pages.page import Page, words

_CAUSES = [
    (
        r"just a moment|checking your browser|ddos-guard|attention required|are you (?:a )?human|проверка браузера",
        "This is a bot check, not the forum. Pass the check in the browser and save the page again.",
    ),
    (
        r"\b(?:40[34]|50[0234])\b|not found|could not be found|does not exist|(?:invalid|no) (?:thread|topic) specified"
        r"|database error|не найден|не существует|ошибка",
        "This is an error page, with no posts. Open the thread and save it again.",
    ),
    (
        r"must be (?:logged|registered|signed)|not logged in|do(?:n't| not) have permission|requires you to be"
        r"|^\W*(?:log ?in|sign in|вход)\b|должны (?:быть )?(?:авториз|войти)|необходимо (?:авториз|войти)|нет прав",
        "This is a sign-in page, with no posts. Sign in, open the thread and save it again.",
    ),
]
_THREAD_LINK = re.compile(r"topic|thread|discussion|/t/|/post/|forum", re.IGNORECASE)


def why_no_posts(page: Page) -> str:
    title = page.tree.css_first("title")
    page.tree.strip_tags(["script", "style", "template"])
    text = words(page.tree.body)[:5000] if page.tree.body else ""
    titles = {
        words(link) for link in page.tree.css("a[href]")[:2000] if _THREAD_LINK.search(link.attrs.get("href") or "")
    }
    is_list = sum(" " in one for one in titles) >= 3
    heading = " ".join(words(node) for node in filter(None, [title, page.tree.css_first("h1")]))
    # The titles in a list of threads may say anything.
    for said in (heading, "" if is_list and len(text) > 1500 else text):
        for pattern, cause in _CAUSES:
            if re.search(pattern, said, re.IGNORECASE):
                return cause
    if is_list:
        return "This is a list of threads or forums, not a thread. Open each thread and save its pages."
    if page.tree.css_first("input[type=password]"):
        return _CAUSES[-1][1]
    if len(text) < 200 and "<script" in page.html:
        return "This page is filled in by scripts, and was saved before they ran. Save it from the browser as MHTML."
    return "No posts were found on this page: nothing on it has a text with an author and a date."
