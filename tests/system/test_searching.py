import re

from playwright.sync_api import expect


def test_who_allows_phishing_in_the_netherlands_for_monero_under_100_dollars(demo):
    demo.get_by_role("link", name="Providers", exact=True).click()
    for heading, value in (("Allows", "phishing"), ("Country", "Netherlands"), ("Payment", "Monero")):
        facet = demo.locator(".facets > details", has=demo.get_by_text(heading, exact=True))
        link = facet.locator("a", has=demo.get_by_text(value, exact=True))
        if not link.is_visible():
            facet.locator(".rest summary").click()
        link.click()
        expect(demo.locator(".chosen .chips")).to_contain_text(f"{heading}: {value}")
    expect(demo.locator("tbody")).to_contain_text("PolderMetal")
    demo.get_by_label("Highest price a month").fill("100")
    demo.get_by_role("button", name="Apply").click()
    expect(demo.locator("tbody tr")).to_have_count(1)
    expect(demo.locator("tbody")).not_to_contain_text("PolderMetal")

    demo.get_by_label("Name this search").fill("Phishing in NL")
    demo.get_by_role("button", name="Save", exact=True).click()
    demo.get_by_role("link", name="Clear all").click()
    demo.get_by_role("link", name="Phishing in NL").click()
    expect(demo.locator("tbody tr")).to_have_count(1)
    demo.get_by_label("Delete the saved search Phishing in NL").click()
    demo.locator("tbody").get_by_role("link", name="Allows: phishing").click()
    expect(demo.locator("mark.hit").first).to_have_attribute("data-value", re.compile("phishing"))


def test_where_a_word_or_a_contact_appears(demo):
    box = demo.get_by_label("Search this case")
    box.fill("phishing")
    box.press("Enter")
    expect(demo.locator(".expansion")).to_contain_text("фишинг")
    expect(demo.locator(".hits mark", has_text="фишинг").first).to_be_visible()

    box.fill("Escrow[at]lantern[.]example")
    box.press("Enter")
    expect(demo.locator(".hits mark").first).to_have_text("escrow@lantern.example")
    demo.locator(".named").get_by_role("link", name="escrow@lantern.example").click()
    expect(demo).to_have_url(re.compile("/identifiers/"))
