import csv
from pathlib import Path

from playwright.sync_api import expect

from dashboard.views.demo import DEMO_EXPORTS


def open_tab(page, name):
    page.get_by_role("navigation", name="Case").get_by_role("link", name=name).click()


def check(page, selectors):
    open_tab(page, "Selectors")
    # `fill` takes minutes over thousands of lines.
    page.get_by_label("Paste selectors").evaluate("(box, text) => box.value = text", "\n".join(selectors))
    page.get_by_role("button", name="Check", exact=True).click()


def open_profile(page, name):
    check(page, [name])
    page.locator("#hits").get_by_role("link", name=name).first.click()


def test_five_thousand_selectors_are_checked_and_downloaded(demo):
    unknown = [f"host{number}.unknown.example" for number in range(5000)]
    check(demo, [*unknown, "ICQ 731-550-284", "203.0.113[.]0/24", "999.1.1.1"])
    expect(demo.locator("#hits tbody").filter(has_text="731-550-284").locator("td").nth(2)).to_contain_text(
        "Fennel_Racks"
    )
    expect(demo.locator("#misses h2")).to_contain_text("5,000")
    expect(demo.locator("#not-understood textarea")).to_have_value("999.1.1.1")
    with demo.expect_download() as download:
        demo.get_by_role("button", name="Download as CSV").click()
    rows = list(csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))
    assert ("203.0.113.90", "Basalt9") in {(row["identifier"], row["account"]) for row in rows}


def test_an_earlier_contact_leads_to_its_change_on_the_timeline(demo):
    open_profile(demo, "Fennel_Racks")
    expect(demo.locator("#earlier")).to_contain_text("731550284")
    demo.locator("#earlier").get_by_role("link", name="dropped 2022-10-17").click()
    demo.wait_for_load_state()  # the browser scrolls once the chart has loaded
    change = demo.locator(".change").filter(has_text="Dropped contact: ICQ 731550284")
    expect(change).to_be_in_viewport()
    expect(change.locator("ins").first).to_contain_text("Bulgaria")
    folded = demo.locator("article").count()
    demo.get_by_role("link", name="3 bumps").first.click()
    expect(demo.get_by_role("link", name="Fold the bumps")).to_be_visible()
    assert demo.locator("article").count() > folded


def test_a_watched_provider_reports_what_an_upload_changed(demo, demo_installation, write_export):
    demo.on("dialog", lambda dialog: dialog.accept())
    open_profile(demo, "Fennel_Racks")
    profile = demo.url
    demo.get_by_role("button", name="Watch", exact=True).click()
    with DEMO_EXPORTS[1].open(encoding="utf-8") as file:
        advert = [row for row in csv.DictReader(file) if row["author"] == "Fennel_Racks" and "Latvia" in row["text"]][
            -1
        ]
    repost = advert | {"post_id": "9001", "date": "2024-01-08", "text": advert["text"].replace("Latvia", "Panama")}
    demo_installation.run("ingest", write_export(repost), "--case", "Demo (fictional)", "--source", "lantern")
    open_tab(demo, "Watchlist")
    expect(demo.locator(".alerts")).to_contain_text("New location: Panama")
    demo.get_by_role("link", name="1 post").click()
    expect(demo.locator("article")).to_contain_text("Panama")
    demo.get_by_role("button", name="Mark as seen").click()
    expect(demo.locator("main")).to_contain_text("Nothing new")

    open_tab(demo, "Uploads")
    demo.get_by_role("link", name="Report and undo").first.click()
    demo.get_by_role("button", name="Undo").click()
    demo_installation.wait_for(lambda: demo.request.get("/cases/1/progress/").json() == {})
    demo.goto(profile)
    expect(demo.locator("main")).not_to_contain_text("Panama")
    demo.get_by_role("button", name="Stop watching").click()


def test_a_list_shows_on_the_profile_with_its_name_and_date(demo, tmp_path):
    demo.on("dialog", lambda dialog: dialog.accept())
    (tmp_path / "drop.txt").write_text("; Spamhaus DROP List 2024/03/05\n203.0.113.64/27 ; SBL000001\n")
    open_tab(demo, "Lists")
    demo.get_by_label("The files of one list").set_input_files(tmp_path / "drop.txt")
    demo.get_by_role("button", name="Load").click()
    demo.locator("#matches").get_by_role("link", name="Basalt9").first.click()
    expect(demo.locator("#listings")).to_contain_text("SBL000001 · Spamhaus DROP, 2024-03-05")
    open_tab(demo, "Lists")
    demo.get_by_role("button", name="Remove Spamhaus DROP").click()
    expect(demo.locator("main")).to_contain_text("No list is loaded")
