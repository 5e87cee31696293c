"""The editor in Chromium. One server serves the file, so each test has posts of its own."""

import csv

import pytest
from playwright.sync_api import expect

from tests.samples import ADVERT
from tests.system.conftest import Installation, signed_in_page

ODD = "🚀👨🏿‍🔧 [b]VPS[/b] в Панаме &amp; 🇳🇱 &#x1F600;\r\n\r\n$15/мес&nbsp;&lt;❤️&gt; чере[i]пашки[/i] 𝕏 хомячки\r\nещё"
READABLE = "🚀👨🏿‍🔧 VPS в Панаме & 🇳🇱 😀\n\n$15/мес <❤️> черепашки 𝕏 хомячки\nещё"
THREADS = {
    "offsets": [ODD],
    "keys": ["жили были ёжики\nVPS в Панаме, спам разрешён"],
    "russian": ["раз два VPS в Панаме"],
    "mouse": ["Продам VPS в Панаме, пишите кедру [url=http://shop.example/]сюда[/url]"],
    "reposts": ["мы гуляем, а VPS стоит"] * 2 + ["вы гуляете без VPS", "VPS есть, и я гуляю", "VPS есть, и он гуляет"],
    "conflict": ["альфа бета гамма"],
    "failure": ["дельта эпсилон"],
}


@pytest.fixture(scope="module")
def browser_page(tmp_path_factory):
    hostscope = Installation(tmp_path_factory.mktemp("correcting"))
    with signed_in_page(hostscope, "ERR_|status of (400|409)") as page:
        with (export := hostscope.folder / "forum.csv").open("w", encoding="utf-8", newline="") as file:
            rows = [(name, text) for name, texts in THREADS.items() for text in texts]
            csv.writer(file).writerows(
                [("post_id", "thread_id", "thread_title", "author", "text")]
                + [(n, name, f"{ADVERT['thread_title']} {name}", name, text) for n, (name, text) in enumerate(rows)]
            )
        hostscope.run("ingest", export, "--case", "Frost")
        page.set_default_timeout(20_000)
        expect.set_options(timeout=20_000)
        try:
            yield page
        finally:
            hostscope.stop()


@pytest.fixture
def open_thread(browser_page):
    def go(name, page=browser_page):
        page.goto("/cases/1/threads/?all")
        page.get_by_role("link", name=f"Молдове {name}").click()
        page.wait_for_load_state()
        return page

    return go


def press(page, *keys):
    """As fast as they can be typed, and then waits for them all."""
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("#editor")).to_have_attribute("aria-busy", "false")


def select(page, words):
    """Drags the mouse over them. It finds them by the browser's own UTF-16 positions, not by the editor's."""
    start, end = page.locator(".body").first.evaluate(
        """(body, words) => {
          const caret = (offset, isStart) => {
            const texts = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
            while (offset + isStart > texts.nextNode().length) offset -= texts.currentNode.length;
            const range = new Range();
            range.setStart(texts.currentNode, offset);
            const { x, y, height } = range.getClientRects()[0];
            return [x + (isStart ? 1 : -1), y + height / 2];
          };
          const at = body.textContent.indexOf(words);
          return [caret(at, true), caret(at + words.length, false)];
        }""",
        words,
    )
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def confirmed(page):
    marks = page.locator(".body mark.confirmed")
    return marks.evaluate_all("marks => marks.map((mark) => `${mark.dataset.label} ${mark.textContent}`)")


def test_offsets_are_right_with_emoji_crlf_entities_and_neighbours(open_thread):
    page = open_thread("offsets")
    page.get_by_label("Label names").check()
    marked = ["👨🏿‍🔧", "Панаме", "&", "🇳🇱", "😀", "$", "15", "/", "❤️", "черепашки", "хомячки", "ещё"]
    for words in marked:
        select(page, {"черепашки": "репаш"}.get(words, words))
        press(page, "q")
    page.get_by_label("Label names").uncheck()
    page.reload()
    assert confirmed(page) == [f"nickname {words}" for words in marked]
    assert page.locator(".body").text_content() == READABLE
    starts = page.locator(".body mark.confirmed").evaluate_all("marks => marks.map((mark) => +mark.dataset.start)")
    assert starts == [READABLE.index(words) for words in marked]

    page.locator("mark", has_text="хомячки").click()
    press(page, "Shift+W", "Shift+ArrowLeft", "Shift+ArrowLeft", "<", "Enter")
    assert confirmed(page)[-2] == "nickname 𝕏 хомяч"
    press(page, "z", "Shift+W")
    assert confirmed(page)[-2] == "nickname хомячки"


def test_all_of_it_works_by_keyboard_however_fast(open_thread):
    page = open_thread("keys")
    press(page, "ArrowRight", "ArrowDown", "ArrowRight", "Shift+ArrowRight", "u", "f", "f", "v", *"fjords1", "Enter")
    mark = page.locator(".body mark.confirmed")
    assert confirmed(page) == ["content были ёжики"]
    expect(mark).to_have_attribute("data-value", "fjords1")
    stance = mark.get_attribute("class")
    expect(page.locator(".body")).to_be_focused()

    press(page, ">", "Enter")
    assert (confirmed(page), mark.get_attribute("class")) == (["content ёжики"], stance)
    press(page, " ", *"sup", "Enter", ".", "Enter", ".", "Delete")
    assert confirmed(page) == ["support ёжики", "service VPS"]
    expect(page.locator(".body mark[data-label=location]")).to_have_count(0)
    press(page, "z", "Control+z")
    assert confirmed(page) == ["support ёжики"]

    page.evaluate("addEventListener('reviewed', ({ target }) => (window.reviewed = target.className))")
    press(page, "r")
    expect(page.locator(".post .badge.done")).to_have_text("✓ fully reviewed")
    assert page.evaluate("reviewed").startswith("post")
    press(page, "Shift+R")
    assert confirmed(page) == ["support ёжики"]
    press(page, "?")
    expect(page.locator("#keys")).to_contain_text("Flip the stance")


def test_the_keys_work_under_a_russian_layout(open_thread):
    page = open_thread("russian")
    keyboard = page.context.new_cdp_session(page)

    def type_russian(*keys):
        for key, code in keys:
            event = {"type": "keyDown", "key": key, "code": code, "modifiers": 8 * key.isupper()}
            keyboard.send("Input.dispatchKeyEvent", event)
        press(page)

    page.locator(".body mark", has_text="VPS").click()
    type_russian(("ю", "Period"), ("й", "KeyQ"), ("Б", "Comma"), ("й", "KeyQ"))
    assert confirmed(page) == ["nickname в Панаме"]
    type_russian(("я", "KeyZ"))
    assert confirmed(page) == ["nickname Панаме"]


def test_the_toolbar_serves_the_mouse(open_thread):
    page = open_thread("mouse")
    toolbar = page.locator("#editor")
    page.locator("mark[data-link]").click()
    toolbar.get_by_role("button", name="Delete").click()
    expect(page.locator("mark[data-link]")).to_have_count(0)

    select(page, "кедру")
    toolbar.get_by_role("button", name="ICQ").click()
    expect(page.locator("#outcome")).to_contain_text("Set its value")
    toolbar.get_by_label("Value").fill("700100200")
    press(page, "Enter")
    toolbar.get_by_role("button", name="Disown").click()
    expect(page.locator("mark.confirmed.disowned")).to_have_attribute("data-value", "700100200")

    page.locator(".links a").click()
    page.locator("#history").get_by_role("button", name="Undo").first.click()
    expect(page.locator("mark.confirmed:not(.disowned)")).to_have_text("кедру")
    page.get_by_role("button", name="Mark as fully reviewed").click()
    expect(page.locator("#history tbody tr").first).to_contain_text("Marked as fully reviewed")


def test_a_correction_reaches_reposts_and_all_like_it(open_thread):
    page = open_thread("reposts")
    select(page, "гуляем")
    press(page, "q")
    assert confirmed(page) == ["nickname гуляем"] * 2
    page.keyboard.press("Shift+A")
    expect(page.get_by_role("button", name="Apply to all 3")).to_be_focused()
    page.get_by_label("вы гуляете без VPS").uncheck()
    page.keyboard.press("1")
    expect(page.get_by_role("button", name="Apply to 2 of 3")).to_be_visible()
    press(page, "Enter")
    assert confirmed(page) == [f"nickname {words}" for words in ("гуляем", "гуляем", "гуляю", "гуляет")]
    press(page, "z")
    assert confirmed(page) == ["nickname гуляем"] * 2


def test_a_conflict_shows_the_fresh_post_and_keeps_the_edits(open_thread):
    page = open_thread("conflict")
    other = open_thread("conflict", page.context.new_page())
    select(other, "альфа")
    press(other, "s")
    other.close()
    select(page, "бета")
    press(page, "q", "ArrowRight", "g")
    expect(page.locator("#held")).to_contain_text("changed by admin, 20")
    expect(page.locator("#held")).to_contain_text("Name for “бета”; Support for “гамма”")
    assert confirmed(page) == ["service альфа"]
    press(page, "Shift+Enter")
    assert confirmed(page) == ["service альфа", "nickname бета", "support гамма"]
    expect(page.locator("#held")).to_be_hidden()


def test_a_failed_save_says_so_and_is_kept_until_it_is_saved_or_dropped(open_thread):
    page = open_thread("failure")
    for words, then in (("дельта", "Try again"), ("эпсилон", "Drop")):
        page.context.set_offline(True)
        select(page, words)
        press(page, "q")
        expect(page.locator("#held")).to_contain_text("not answering")
        page.context.set_offline(False)
        page.get_by_role("button", name=then).click()
        expect(page.locator("#held")).to_be_hidden()
    assert confirmed(page) == ["nickname дельта"]
