import os
import re
import signal
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.samples import ADVERT
from tests.system.conftest import MANAGE

OFFERS = [
    "Selling bulletproof VPS in Bulgaria, $35 a month.\nAsk about zorkpass.\nJabber: kedr@jab.example",
    "Dedicated servers in Latvia for sale from $90 per month.\nYes, zorkpass works here.\nICQ: 700-100-200",
    "Offshore VPS in Panama, $15 monthly.\nWe now have zorkpass too.\nTelegram: @panamavps",
    "We sell RDP and VPS in Romania for $12 a month.\nAsk us about zorkpass today.\nTelegram: @lisvps",
]


def offers():
    title = "Bulletproof VPS hosting for sale"
    return [
        {"author": f"seller{n}", "thread_id": n, "thread_title": title, "text": one} for n, one in enumerate(OFFERS)
    ]


def select(page, words):
    page.locator(".body").evaluate(
        """(body, words) => {
            const nodes = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
            while (nodes.nextNode() && !nodes.currentNode.data.includes(words));
            const node = nodes.currentNode, start = node.data.indexOf(words);
            getSelection().setBaseAndExtent(node, start, node, start + words.length);
        }""",
        words,
    )


def test_a_corrected_mistake_is_gone_from_another_post_until_rolled_back(hostscope, page, write_export):
    hostscope.run("ingest", write_export(*offers()), "--case", "Frost")
    as_payment = page.locator(".body mark[data-label=payment_method]", has_text="zorkpass")

    def once_the_posts_are_read_the_last_one_has(count):
        page.wait_for_load_state()
        expect(page.locator("[data-job]")).to_have_count(0, timeout=90_000)
        page.goto("/posts/4/")
        expect(as_payment).to_have_count(count)
        page.get_by_role("link", name="Models").click()

    for number in (1, 2, 3):
        page.goto(f"/posts/{number}/")
        select(page, "zorkpass")
        with page.expect_response("**/change/"):
            page.keyboard.press("b")
        expect(as_payment).to_have_count(1)
    once_the_posts_are_read_the_last_one_has(0)

    page.get_by_role("button", name="Retrain now").click()
    expect(page.locator("[data-job]")).to_contain_text(re.compile(r"Training, [1-7]\d%"), timeout=300_000)
    expect(page.locator("#report")).to_contain_text("Too little evidence", timeout=600_000)
    expect(page.locator(".changes td:last-child .changed", has_text="zorkpass").first).to_be_visible()
    expect(page.locator("#chart .scatterlayer .point")).to_have_count(2)
    page.locator("#chart .legendtoggle").last.click()
    expect(page.locator("#chart .scatterlayer .point")).to_have_count(4)
    page.get_by_role("button", name="Activate").click()
    expect(page.locator("#active")).to_contain_text("by admin")
    once_the_posts_are_read_the_last_one_has(1)

    page.get_by_role("button", name="Roll back to the shipped model").click()
    expect(page.locator("#active")).to_contain_text("Rolled back")
    once_the_posts_are_read_the_last_one_has(0)


def children(pid):
    return [int(one) for one in subprocess.run(["pgrep", "-P", str(pid)], capture_output=True).stdout.split()]


def is_alive(pid):
    with suppress(OSError):
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()


@pytest.mark.skipif(not Path("/proc").exists(), reason="it looks at processes through /proc")
def test_a_worker_of_one_process_imports_while_it_retrains_and_may_be_killed(hostscope, write_export):
    home = hostscope.folder / "home"

    def shell(*lines):
        imports = "from dashboard.jobs.tasks import dispatch; case = Case.objects.get(); user = case.owner"
        hostscope.run("shell", "-c", "\n".join([imports, *lines]))

    def sql(statement):
        with closing(sqlite3.connect(home / "hostscope.sqlite3", timeout=60)) as database, database:
            return [value for row in database.execute(statement) for value in row]

    hostscope.run("ingest", write_export(*offers()), "--case", "Frost")
    shell(
        "from dashboard.correcting.corrections import Change, correct",
        "from dashboard.retraining.starting import start_retraining",
        "correct(case, user, [Change(Post.objects.first(), 'body', 0, 7)], '')",
        "dispatch(start_retraining(case, user).pk, messages=2)",
    )
    command, env = [*MANAGE, "worker", "--processes=1", "--until-input-ends"], hostscope.env | {"C_FORCE_ROOT": "1"}
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, start_new_session=True) as worker:
        [pool] = hostscope.wait_for(lambda: [pid for pid in children(worker.pid) if children(pid)])
        hostscope.wait_for(lambda: sql("SELECT 1 FROM dashboard_retraining WHERE done > 0.02"), seconds=300)
        [trainer] = children(pool)
        assert os.getpriority(os.PRIO_PROCESS, trainer) >= 10
        os.kill(trainer, signal.SIGSTOP)  # so that the import cannot pass by outlasting it
        try:
            shell(
                "from pathlib import Path; from dashboard.readers.export import survey",
                "from dashboard.importing.accepting import accept_upload",
                f"export = survey(Path({str(write_export(ADVERT))!r}), 'more.csv')",
                "dispatch(accept_upload(case, user, export, 'more.csv').pk)",
            )
            hostscope.wait_for(lambda: sql("SELECT state FROM dashboard_job ORDER BY id") == ["done", "active", "done"])
        finally:
            os.kill(trainer, signal.SIGCONT)

        os.kill(pool, signal.SIGKILL)
        hostscope.wait_for(lambda: not is_alive(trainer), seconds=20)
        sql("UPDATE dashboard_chunk SET heartbeat = '2000-01-01'")  # spares the wait until it is taken for dead
        hostscope.wait_for(lambda: sql("SELECT state FROM dashboard_job") == ["done"] * 3, seconds=300)
        assert not any("libtorch" in Path(f"/proc/{pid}/maps").read_text() for pid in children(worker.pid))
    [place] = sql("SELECT place FROM dashboard_modelversion WHERE case_id")
    assert list(home.glob("models/*/*")) == [home / "models" / place] and len(list(home.glob("models/*"))) == 1
