from xml.etree import ElementTree

from playwright.sync_api import expect


def test_the_banned_seller_is_found_merged_and_parted_again(demo):
    demo.get_by_role("link", name="SockDrawer", exact=True).click()
    own_page = demo.url
    demo.locator("#links").get_by_role("link", name="noski_optom on stoyka").click()
    evidence = demo.url
    assert sorted(demo.locator(".exhibit", has_text="Both claim ICQ").locator("mark").all_inner_texts()) == [
        "744 901 263",
        "744-901-263",
    ]
    demo.get_by_label("Note", exact=True).fill("Back two weeks after the ban")
    demo.get_by_role("button", name="Merge", exact=True).click()
    demo.get_by_role("link", name="Open the merged profile").click()
    expect(demo.locator("#links")).to_contain_text("Back two weeks after the ban")
    expect(demo.locator("#offers")).to_contain_text("400 USD")
    expect(demo.locator("#offers")).to_contain_text("420 USD")

    demo.goto(evidence)
    demo.get_by_role("button", name="Undo the merge").click()
    demo.locator(".exhibit figcaption a").first.click()
    expect(demo.locator(".post:target")).to_contain_text("744")
    demo.goto(own_page)
    expect(demo.locator("h1")).to_have_text("SockDrawer")
    expect(demo.locator("#offers")).not_to_contain_text("400 USD")


def test_an_impersonator_is_rejected_and_the_rejection_undone(demo):
    demo.goto("/cases/1/links/?show=impersonation")
    demo.get_by_role("link", name="MorrowKeeI").click()
    demo.get_by_role("button", name="Reject").click()
    demo.goto("/cases/1/links/")
    expect(demo.locator("tbody")).not_to_contain_text("MorrowKeeI")
    demo.get_by_role("link", name="Rejected").click()
    demo.get_by_role("link", name="MorrowKeeI").click()
    demo.get_by_role("button", name="Undo the rejection").click()
    expect(demo.locator(".heading")).to_contain_text("possible impersonation")


def test_the_graph_expands_by_mouse_and_keyboard_and_is_saved(demo):
    demo.goto("/cases/1/graph/")
    demo.locator("#graph canvas").first.wait_for()
    find = "() => document.getElementById('graph')._cyreg.cy.$('[label=\"Basalt9\"]').renderedPosition()"
    demo.locator("#graph").click(position=demo.evaluate(find))
    demo.get_by_role("link", name="Expand garant@stoyka.example").press("Enter")
    expect(demo.locator("#ties")).to_contain_text("Garant_Stoyka")

    def saved(name):
        with demo.expect_download() as download:
            demo.get_by_text(name).click()
        return download.value.path().read_bytes()

    assert saved("Save as PNG").startswith(b"\x89PNG")
    labels = [node[0].text for node in ElementTree.fromstring(saved("Save as GraphML")).findall(".//{*}node")]
    assert "Garant_Stoyka" in labels
    assert len(labels) == demo.evaluate("document.getElementById('graph')._cyreg.cy.nodes().length")
