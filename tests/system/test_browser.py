import re

from playwright.sync_api import expect

from tests.samples import ADVERT


def upload(page, path):
    page.get_by_label("Name of a new case").fill("Frost")
    page.get_by_role("button", name="Create case").click()
    page.get_by_label("Forum export").set_input_files(path)
    page.get_by_role("button", name="Upload").click()
    page.get_by_role("button", name="Import", exact=True).click()


def clipboard(page):
    expect(page.locator("#toast")).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_from_upload_to_evidence(on_both_pairs, page, write_export):
    upload(page, write_export(ADVERT, ADVERT | {"author": "buyer", "text": "Брал у него, рекомендую: ICQ 700100200"}))
    page.get_by_role("link", name="See providers").click()
    expect(page.locator("tbody tr")).to_contain_text(["35 USD / month"])

    page.get_by_role("link", name="kedr", exact=True).click()
    page.get_by_role("button", name="Copy 700100200").click()
    assert clipboard(page) == "700100200"
    page.locator(".panel.forbidden").get_by_role("link", name="spam").click()
    expect(page.locator("mark.hit")).to_have_text("спам")
    expect(page.locator("mark.hit")).to_be_focused()

    page.keyboard.press("t")
    expect(page.locator("#chart .bars .point")).to_have_count(1)
    page.get_by_role("button", name="Payment").click()
    expect(page.locator("mark:not(.off)")).to_have_text(["Bitcoin", "Monero"])
    page.get_by_role("link", name="In its thread").click()
    expect(page.locator("article")).to_have_count(2)

    page.get_by_role("link", name="Identifiers").click()
    expect(page.locator("tr", has_text="700100200").locator("td")).to_contain_text(
        ["kedr", "buyer refers others to it"]
    )


def test_an_empty_dashboard_offers_the_demo(page):
    page.get_by_role("button", name="Open the demo case").click()
    page.get_by_role("link", name="Granitny_Yozh", exact=True).click()
    expect(page.locator(".panel.allowed")).to_contain_text("botnets")


def test_a_selection_is_counted_in_code_points_after_emoji_and_highlights(page, write_export):
    upload(page, write_export(ADVERT | {"text": "🚀👨🏿‍🔧 VPS в Панаме\r\n\r\nза $15, серверы в Эстонии"}))
    page.get_by_role("link", name="See providers").wait_for()
    stored = "🚀👨🏿‍🔧 VPS в Панаме\n\nза $15, серверы в Эстонии"
    page.goto("/posts/1/")
    page.get_by_label("Label names").check()
    page.locator(".body mark", has_text="Эстонии").evaluate("mark => getSelection().selectAllChildren(mark)")
    page.keyboard.press("c")
    link = clipboard(page)
    assert link.endswith(f"#words={stored.index('Эстонии')}-{len(stored)}")
    page.goto(link)
    page.reload()
    assert page.evaluate("[...CSS.highlights.get('cited')][0].toString()") == "Эстонии"


def test_escape_leaves_a_field_so_that_the_keys_work(demo):
    demo.goto("/cases/1/selectors/")
    expect(demo.get_by_label("Paste selectors")).to_be_focused()
    demo.keyboard.press("Escape")
    demo.keyboard.press("7")
    expect(demo.locator("h1")).to_have_text("Links")


def test_a_narrow_window_breaks_no_name_and_scrolls_only_its_tables(demo):
    demo.set_viewport_size({"width": 420, "height": 800})
    for tab in ("accounts", "identifiers", "uploads"):
        demo.goto(f"/cases/1/{tab}/")
        names = demo.locator("td bdi, td a code").filter(has_text=re.compile(r"^\S{1,24}$"))
        assert names.evaluate_all("all => all.filter(one => one.getClientRects().length > 1).length") == 0, tab
        assert demo.evaluate("document.documentElement.scrollWidth") <= 420, tab
