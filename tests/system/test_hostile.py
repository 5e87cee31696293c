"""Hostile posts, names and file names run nothing and ask for nothing, on any page or in any export."""

import re
from urllib.parse import urldefrag, urljoin, urlsplit

from django.urls import resolve

from tests.routes import routes
from tests.samples import ADVERT

# The policy would stop all of this. So the test also looks for the elements, which only a failure to escape makes.
ATTACK = "'\"></script></title><img class=hostile src=http://outside.invalid/x onerror=window.ran=1>"
TEXT = (
    f"{ADVERT['text']}\n[url=javascript:window.ran=1]цены[/url] [img]http://outside.invalid/y.png[/img] "
    f"[quote={ATTACK}]VPS[/quote] &lt;img class=hostile src=x&gt; <script>window.ran=1</script> {ATTACK} "
    "http://outside.example/?<img/class=hostile>"
)
MARKS = ".hostile, [onerror], [href^='javascript:'], [href*='//outside.'], [src*='//outside.']"
# These take only a POST, send a file, or are no case's.
NOT_PAGES = re.compile(
    r"api-|post-(?!in)|(change|delete|discard|open|remove|rename|save|undo|watch|mark|provider|export)-|"
    r"import-corrections|second-factor|sign-|(common|demo|verdict|tokens|health|retrain|threshold|activate|share|"
    r"cancel|retry|progress|original|graphml|draft-piece|.*-csv|dossier)$"
)


def route_of(url):
    return resolve(urlsplit(url).path).url_name


def assert_inert(page):
    assert (page.locator(MARKS).count(), page.evaluate("window.ran")) == (0, None), page.url


def test_hostile_text_stays_text_everywhere(hostscope, page, write_export, tmp_path):
    def send(path, **fields):
        token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "hostscope_csrf")
        assert page.request.post(path, multipart=fields, headers={"X-CSRFToken": token}).ok, path

    def ingest(*authors):
        posts = [
            {"post_id": name, "author": name, "thread_id": name, "thread_title": f"Продам VPS {ATTACK}", "text": TEXT}
            for name in authors
        ]
        path = write_export(*posts, {"author": ATTACK * 3, "text": ATTACK}, name="<img class=hostile>.csv")
        hostscope.run("ingest", path, "--case", ATTACK, "--source", ATTACK)

    ingest(ATTACK)
    send("/providers/1/notes/", text=ATTACK)
    send("/providers/1/tags/", add="<img class=hostile>")
    send("/providers/1/watch/", note=ATTACK)
    send("/identifiers/1/watch/", note=ATTACK)
    send("/cases/1/searches/", name=ATTACK, scope="posts", query=f"q={ATTACK}")
    send("/cases/1/lexicon/", action="add", label="service", term="<img class=hostile>", spellings="цены")
    listed = {"name": "<img class=hostile>.csv", "mimeType": "text/csv"}
    send("/cases/1/lists/", files=listed | {"buffer": b"name,icq\n<img class=hostile>,700100200\n"}, date="2020-01-01")
    send("/cases/1/uploads/", files=listed | {"buffer": write_export({"author": ATTACK, "text": TEXT}).read_bytes()})
    ingest(f"{ATTACK}2")

    waiting = ["/", f"/search/?q={ATTACK}", "/cases/1/search/?q=vps", "/cases/1/compare/?provider=1&provider=2"]
    seen = set(map(route_of, waiting))
    while waiting:
        assert page.goto(waiting.pop(), wait_until="load").ok, page.url
        assert_inert(page)
        for link in page.locator("a[href]").evaluate_all("links => links.map(link => link.getAttribute('href'))"):
            if (name := route_of(url := urldefrag(urljoin(page.url, link)).url)) not in seen and not NOT_PAGES.match(
                name
            ):
                seen.add(name)
                waiting.append(url)
    assert {name for name, _ in routes() if not NOT_PAGES.match(name)} - seen == set()

    (saved := tmp_path / "dossier.html").write_bytes(page.request.get("/providers/1/dossier/?format=dossier").body())
    page.goto(saved.as_uri())
    assert_inert(page)
    assert "onerror=window.ran=1" in page.inner_text("body")
