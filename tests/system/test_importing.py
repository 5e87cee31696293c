from playwright.sync_api import expect

from tests.samples import ADVERT

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_from_a_drop_through_a_question_to_the_report_and_its_undoing(page, write_export):
    first = write_export(ADVERT | {"date": "03/04/2019"}).read_text()
    second = write_export({"post_id": 2, "text": "[quote]VPS[/quote]беру", "date": ""}, {"author": "", "text": ""})
    page.get_by_label("Name of a new case").fill("Frost")
    page.get_by_role("button", name="Create case").click()
    page.get_by_text("Drop files or folders").wait_for()
    page.wait_for_load_state()
    page.evaluate(DROP, [["board-part1.csv", first], ["board-part2.csv", second.read_text()], ["<b>.png", "x"]])

    expect(page.get_by_role("alert")).to_contain_text("03/04/2019 on line 2 could be", timeout=60_000)
    expect(page.locator(".post .quote")).to_have_text("VPS")
    with page.expect_navigation():
        page.get_by_label("Date order").select_option("mdy")
    expect(page.locator(".post .date").first).to_have_text("2019-03-04 00:00 UTC")
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="See providers").wait_for()

    page.get_by_role("link", name="Report and undo").click()
    expect(page.get_by_role("heading", name="3 files: 2 read, 1 skipped")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="download them").click()
    assert "neither a text nor an author" in download.value.path().read_text()

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Undo this import").click()
    page.get_by_role("link", name="Open its preview").wait_for()
    page.goto("/cases/1/threads/?all")
    expect(page.locator("tbody")).to_have_text("This case has no threads yet.")
