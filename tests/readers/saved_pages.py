"""Small fictional threads, laid out as engines do."""

from dashboard.readers.files import Options
from dashboard.readers.pages.capture import Capture
from dashboard.readers.pages.contents import contents_of_capture

POSTS = [
    ("enot", "14.03.2021, 09:15", "Сдаю серверы в Риге, любые проекты, оплата помесячно. Пишите в личные сообщения."),
    ("Old Badger", "14.03.2021, 11:40", "Do you have anything with more memory than that?"),
    ("volk_77", "15.03.2021, 08:02", "Брал на месяц, работает без нареканий."),
    ("enot", "16.03.2021, 19:27", "ап"),
]


def page(inside, head="", title="Серверы в Риге - Нора"):
    return f"""<!DOCTYPE html><html><head><title>{title}</title>{head}</head><body>
    <div class="top"><a href="/">Нора</a> <a href="/search">Поиск</a> Welcome, <a href="/user/9">reader</a></div>
    {inside}
    <div><p>Нора is a private board. Opinions are those of the members, and nobody else answers for them.</p></div>
    </body></html>"""


def thread(template, posts=POSTS, around="{}", **more):
    ids = {"enot": 31, "Old Badger": 32}
    rows = [
        template.format(author=author, date=date, text=text, id=5100 + 7 * at, number=at + 1, user=ids.get(author, 33))
        for at, (author, date, text) in enumerate(posts)
    ]
    return page(around.format("\n".join(rows)), **more)


def contents(html, profiles=True, url=""):
    return contents_of_capture(Capture(html if isinstance(html, bytes) else html.encode(), url), Options(), profiles)


def rows(html, profiles=True):
    return list(contents(html, profiles).rows)


def posts(html, profiles=True):
    return [(row.author, row.date, row.text) for row in rows(html, profiles)]
