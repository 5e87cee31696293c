"""Makes this release's stored backup, which every later release has to restore: python -m tests.stored.build

Run it after the last change to the models of a release. Those of earlier releases are never made again.
"""

import json
import os
import tempfile
import tomllib
from datetime import UTC, datetime
from pathlib import Path

import django
from django.core.management import call_command

HERE = Path(__file__).parent
CASE, PASSWORD = "Demo (fictional)", "only for this test"
# Only the stored model has seen these labelled, and no lexicon holds them.
LESSONS = [(f"We sell {word} to anyone", 8, 8 + len(word)) for word in ("zorkpass", "blimfart", "quuxbox")] * 5


def train_tiny_model(folder):
    with (data := folder / "lessons.jsonl").open("w") as file:
        for number, (text, start, end) in enumerate(LESSONS):
            spans = [{"start": start, "end": end, "label": "gadget"}]
            print(json.dumps({"id": str(number), "text": text, "spans": spans}), file=file)
    call_command("train", "--data", data, "--out", folder / "model", "--tagger", "crf")
    return folder / "model"


def fill(scratch):
    """Returns what a test needs to know."""
    from dashboard.access.tokens import issue_token
    from dashboard.cases import existing_case
    from dashboard.correcting.corrections import Change, correct
    from dashboard.installation import administrator, prepare
    from dashboard.jobs.inline import run_to_the_end
    from dashboard.lexicon.changes import change_terms
    from dashboard.linking.decisions import decide
    from dashboard.models import Job, Link, Term
    from dashboard.notes import add_note
    from dashboard.versions.serving import active_model
    from dashboard.views.demo import DEMO_EXPORTS

    prepare()
    (user := administrator()).set_password(PASSWORD)
    user.save()
    for export in DEMO_EXPORTS:
        call_command("ingest", export, "--case", CASE)
    call_command("activate", train_tiny_model(scratch), "--case", CASE)
    case = existing_case(CASE)
    link = case.links.filter(first__provider__isnull=False, second__provider__isnull=False).earliest("strength", "pk")
    decide(link.first, link.second, user, Link.Status.MERGED, "One contact")
    add_note(link.first, user, note := "Проверить оплату")
    post = link.first.posts.earliest("pk")
    word = max(post.text.split(), key=lambda word: (word.isalpha(), len(word)))
    start = post.text.index(word)
    correct(case, user, [Change(post, "body", start, start + len(word), "service", "stored by hand")], "Labelled")
    change_terms(case, [Term(case=case, label="service", spelling="впска", term="VPS", made_by=user)])
    Job.objects.create(case=case)
    for job in case.jobs.filter(state=Job.State.ACTIVE):
        run_to_the_end(job, lambda caption: None)
    token = issue_token(user, "Stored")
    user.tokens.update(expires_at=datetime(2200, 1, 1, tzinfo=UTC))
    return {
        "token": token,
        "model": active_model(case).version,
        "posts": case.posts.count(),
        "providers": sorted(case.providers.values_list("name", flat=True)),
        "merged": [link.first.name, link.second.name],
        "note": note,
        "corrected": {"post": post.pk, "words": word},
    }


def main():
    version = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text())["project"]["version"]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"HOSTSCOPE_HOME": f"{scratch}/home", "DJANGO_SETTINGS_MODULE": "config.settings"}
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        expected = fill(Path(scratch))
        call_command("verify")
        call_command("backup", HERE / f"{version}.zip")
    (HERE / f"{version}.json").write_text(json.dumps(expected, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
    for made in HERE.glob(f"{version}.*"):
        made.chmod(0o644)  # Hostscope's own files are private, and these are source


if __name__ == "__main__":
    main()
