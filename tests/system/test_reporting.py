"""The overview, the comparison, notes, the dossier and the exports, on the demo case."""

import io
import json
import re

import openpyxl
from playwright.sync_api import expect
from stix2validator import validate_string

from tests.samples import ADVERT


def open_overview(page):
    page.goto("/cases/1/overview/")
    page.wait_for_selector("body[data-drawn]")


def click_on(page, shape):
    """plotly takes clicks on a layer above the shapes, and only after the pointer has come to rest."""
    shape.scroll_into_view_if_needed()
    box = shape.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_selector(".plot.pointing")
    page.mouse.down()
    page.mouse.up()


def test_the_market_is_charted_offline_and_a_bar_leads_to_what_it_counts(demo):
    open_overview(demo)
    assert demo.locator(".plot").count() == demo.locator(".plot:has(.main-svg)").count() == 10
    assert demo.locator("#country .choroplethlocation").count() > 150
    demo.locator("#payment summary").click()
    first = demo.locator("#payment tbody tr").first
    method, number = first.locator("td").all_inner_texts()[:2]
    click_on(demo, demo.locator("#payment .point").first)
    demo.wait_for_url(re.compile(f"payment_method={method.split()[0]}"))
    assert demo.locator("table.providers tbody tr").count() == int(number)


def test_a_bulletproof_seller_is_shown_with_quotes_and_beside_another(demo):
    demo.get_by_role("link", name="Fennel_Racks", exact=True).click()
    expect(demo.locator("#bulletproof .level")).to_have_text("Advertises as bulletproof")
    expect(demo.locator("#bulletproof blockquote b").first).not_to_be_empty()
    demo.get_by_role("link", name="Compare with…").click()
    demo.get_by_label("Provider to add").select_option(index=1)
    demo.get_by_role("button", name="Add", exact=True).click()
    expect(demo.locator(".comparison .level")).to_have_count(2)


def test_a_note_goes_into_a_dossier_that_stands_alone(page, hostscope, write_export, tmp_path):
    """A note cannot be taken back, so this case is the test's own."""
    hostile = '<img src="http://127.0.0.1:9/x"><script>document.title="ran"</script>'
    hostscope.run("ingest", write_export(ADVERT | {"author": hostile}), "--case", "Frost")
    page.goto("/providers/1/")
    page.get_by_label("Status").select_option("Investigating")
    page.get_by_role("button", name="Set status").click()
    page.get_by_label("Tags", exact=True).fill("op frost")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Remove the tag op frost")).to_be_visible()
    page.get_by_label("New note").fill(hostile)
    page.get_by_role("button", name="Add note").click()
    page.get_by_role("link", name="Dossier", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as one file").click()
    download.value.save_as(saved := tmp_path / "dossier.html")

    reader, heard = page.context.new_page(), []
    reader.on("request", lambda request: heard.append(request.url))
    reader.on("console", lambda message: heard.append(message.text))
    reader.goto(saved.as_uri())
    text = reader.inner_text("body")
    assert all(part in text for part in (hostile, "Investigating", "op frost", "ICQ: 700-100-200"))
    assert heard == [saved.as_uri()]
    assert reader.locator("script, img, link, a:not([href^='#'])").count() == 0
    expect(reader.locator("table").first).to_have_css("table-layout", "fixed")


def test_the_demo_prints_and_exports(demo):
    demo.goto("/cases/1/exports/")
    files = {}
    for name in ("Excel workbook", "STIX 2.1", "MISP event"):
        with demo.expect_download() as download:
            demo.get_by_role("link", name=name).click()
        files[name] = download.value.path().read_bytes()
    providers = demo.get_by_title("Open the dossier")
    assert (
        len(list(openpyxl.load_workbook(io.BytesIO(files["Excel workbook"]))["Providers"].rows))
        == 1 + providers.count()
    )
    assert validate_string(files["STIX 2.1"].decode()).is_valid
    assert "jabber-id" in {one["type"] for one in json.loads(files["MISP event"])["Event"]["Attribute"]}
    providers.first.click()
    expect(demo.get_by_role("heading", name="The quoted posts")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", demo.pdf())) > 1
