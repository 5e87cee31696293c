import re
import subprocess
import sys
from pathlib import Path

from tests.samples import ADVERT


def test_the_example_in_the_manual_works(hostscope, write_export):
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    script = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    hostscope.serve()
    token = hostscope.run("addtoken", "admin").stdout.strip()
    env = hostscope.env | {"HOSTSCOPE_URL": hostscope.url, "HOSTSCOPE_TOKEN": token, "NO_PROXY": "127.0.0.1"}
    command = [sys.executable, "-c", script, write_export(ADVERT)]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
    assert done.stdout.split("\t") == [
        "kedr",
        "Предлагаем абузоустойчивые VPS в Молдове и Нидерландах.",
        "post 1 on forum, 2020-01-01\n",
    ], done.stderr


def test_the_reference_leads_from_a_route_to_its_fields(demo):
    demo.goto("/me/")
    demo.get_by_role("link", name="API", exact=True).click()
    route = demo.locator("#search_posts")
    route.locator("summary").click()
    assert route.get_by_role("rowheader", name="payment_method").is_visible()
    route.get_by_role("link", name="SearchResult").click()
    assert "facets" in demo.locator(":target").inner_text()
