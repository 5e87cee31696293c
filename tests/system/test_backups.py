"""Backups between real installations: stored ones, across databases, into a later release, and under load."""

import hashlib
import json
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing
from zipfile import ZipFile

import psycopg
import pytest

from tests.system.installation import MANAGE, ROOT, Installation, scratch_postgres
from tests.system.stored import LATEST, STORED, fill_from_latest

LATER_MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("dashboard", "{last}")]
    operations = [
        migrations.RenameField("case", "name", "title"),
        migrations.RunSQL("UPDATE dashboard_case SET title = 'Migrated ' || title"),
    ]
"""


def use(installation, backup):
    expected = json.loads(backup.with_suffix(".json").read_bytes())
    installation.run("shell", "--no-imports", "-c", f"from tests.stored.use import use; use({expected!r})")


def sql(installation, statement):
    with closing(sqlite3.connect(installation.folder / "home" / "hostscope.sqlite3", timeout=60)) as database, database:
        return database.execute(statement).fetchall()


def rows_in(backup, table):
    with ZipFile(backup) as archive:
        columns = json.loads(archive.read("manifest.json"))["tables"][table]["columns"]
        return [dict(zip(columns, json.loads(line), strict=True)) for line in archive.open(f"tables/{table}.jsonl")]


def altered(backup, target, change):
    """`change` gets the members by name, and the manifest."""
    with ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members, manifest := json.loads(members["manifest.json"]))
    with ZipFile(target, "w") as archive:
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)
    return target


@pytest.fixture
def restored(hostscope, tmp_path_factory):
    fill_from_latest(hostscope, tmp_path_factory)
    return hostscope


@pytest.fixture
def on_postgresql(tmp_path):
    installation = Installation(tmp_path / "postgresql")
    with scratch_postgres() as installation.env["DATABASE_URL"]:
        yield installation


@pytest.mark.parametrize("backup", STORED, ids=lambda path: path.stem)
def test_every_stored_release_opens(request, hostscope, backup):
    if backup == LATEST:
        request.getfixturevalue("restored")
    else:
        hostscope.run("restore", backup)
    assert not [path for path in (hostscope.folder / "home").rglob("*") if path.stat().st_mode & 0o077]
    use(hostscope, backup)


def test_it_moves_to_postgresql_and_back_without_a_change(restored, on_postgresql, tmp_path):
    there, back = tmp_path / "there.zip", tmp_path / "back.zip"
    sql(restored, "UPDATE sqlite_sequence SET seq = 700 WHERE name = 'dashboard_provider'")
    restored.run("backup", there)
    on_postgresql.run("restore", there)
    on_postgresql.run("backup", back)
    use(on_postgresql, LATEST)

    def comparable(backup, table):
        """PostgreSQL puts the keys of JSON in an order of its own."""
        for row in rows_in(backup, table):
            yield {name: json.loads(cell) if name in in_json[table] and cell else cell for name, cell in row.items()}

    manifests = [json.loads(ZipFile(backup).read("manifest.json")) for backup in (there, back)]
    assert manifests[0]["tables"] == manifests[1]["tables"]
    assert manifests[1]["tables"]["dashboard_provider"]["last_id"] == 700
    in_json = {table: [] for table in manifests[0]["tables"]}
    with psycopg.connect(on_postgresql.env["DATABASE_URL"]) as database:
        columns = "SELECT table_name, column_name FROM information_schema.columns WHERE data_type = 'jsonb'"
        for table, column in database.execute(columns):
            in_json[table].append(column)
    for table in in_json:
        assert list(comparable(there, table)) == list(comparable(back, table)), table

    again = Installation(tmp_path / "again")
    (shutil.copytree(restored.folder / "home", again.folder / "home") / "restoring").touch()  # as if it was killed
    with back.open("rb") as piped:
        subprocess.run([*MANAGE, "restore", "-"], env=again.env, stdin=piped, check=True, timeout=120)
    assert sql(again, "SELECT seq FROM sqlite_sequence WHERE name = 'dashboard_provider'") == [(700,)]
    found = "SELECT rowid FROM dashboard_postentry_text WHERE dashboard_postentry_text MATCH 'vps'"
    assert sql(again, found) == sql(restored, found) != []


def test_a_later_release_migrates_what_it_restores(hostscope, tmp_path):
    migrations = shutil.copytree(ROOT / "dashboard" / "migrations", tmp_path / "later_migrations")
    last = max(path.stem for path in migrations.glob("0*.py"))
    (migrations / "9999_later.py").write_text(LATER_MIGRATION.format(last=last))
    (tmp_path / "later.py").write_text(
        "from config.settings import *\nMIGRATION_MODULES = {'dashboard': 'later_migrations'}"
    )
    present = dict(hostscope.env)
    hostscope.env |= {"DJANGO_SETTINGS_MODULE": "later", "PYTHONPATH": str(tmp_path)}
    hostscope.run("clearsessions")  # a first start, which leaves tables that are newer than the backup
    hostscope.run("restore", LATEST)
    assert sql(hostscope, "SELECT title FROM dashboard_case") == [("Migrated Demo (fictional)",)]
    hostscope.env = present
    assert "A newer release" in hostscope.run("verify", fails=True).stderr


def test_a_backup_is_of_one_moment_and_keeps_no_writer_waiting(restored, tmp_path):
    """Each transaction counts up in a table that is read early and in one that is read late."""
    done, waits = threading.Event(), []

    def write():
        with closing(sqlite3.connect(restored.folder / "home" / "hostscope.sqlite3", timeout=0.5)) as database:
            while not done.wait(0.005):
                try:
                    with database:
                        database.execute("UPDATE dashboard_case SET retrain_after = retrain_after + 1")
                        database.execute("UPDATE auth_user SET first_name = (SELECT retrain_after FROM dashboard_case)")
                except sqlite3.OperationalError as error:
                    waits.append(error)

    sql(restored, "INSERT INTO django_session VALUES ('a-live-session', '', '2200-01-01')")
    (writer := threading.Thread(target=write)).start()
    try:
        restored.run("backup", backup := tmp_path / "backup.zip")
    finally:
        done.set()
        writer.join()
    [case], [user] = rows_in(backup, "dashboard_case"), rows_in(backup, "auth_user")
    assert 50 < case["retrain_after"] == int(user["first_name"]) and not waits
    assert backup.stat().st_mode & 0o777 == 0o600
    assert not [name for name in ZipFile(backup).namelist() if "session" in name]


def test_a_restore_that_fails_half_way_changes_nothing(hostscope, tmp_path):
    def lose_the_threads(members, manifest):
        members["tables/dashboard_thread.jsonl"] = b""
        manifest["sha256"]["tables/dashboard_thread.jsonl"] = hashlib.sha256().hexdigest()

    home = hostscope.folder / "home"
    refusal = hostscope.run("restore", altered(LATEST, tmp_path / "bad.zip", lose_the_threads), fails=True).stderr
    assert "cannot be loaded" in refusal and refusal.count("\n") == 1
    assert sql(hostscope, "SELECT name FROM sqlite_master") == []
    assert not (home / "uploads").exists() and not any((home / "incoming").iterdir())


def test_an_installation_with_data_is_not_restored_into_and_a_half_restored_one_is_not_used(restored):
    assert "holds data" in restored.run("restore", LATEST, fails=True).stderr
    (restored.folder / "home" / "restoring").touch()
    assert "Run restore again" in restored.run("verify", fails=True).stderr
