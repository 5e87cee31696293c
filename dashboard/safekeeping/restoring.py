"""Fills an empty installation from a backup, whichever database and release made it."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DataError, IntegrityError, ProgrammingError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from dashboard import audit
from dashboard.installation import in_use, restore_marker, setup_lock
from dashboard.safekeeping.archive import HOME, Manifest, check_members, member_of, open_backup
from dashboard.safekeeping.files import FOLDERS, KEY
from dashboard.safekeeping.tables import Table, columns_of, continue_ids_after, load_rows, tables_of
from extraction.errors import InputError


def restore(path: Path) -> None:
    """The rows are loaded in one transaction. From its commit to the end, a marker bars every other use."""
    staged = Path(settings.FILE_UPLOAD_TEMP_DIR, "restored")
    with open_backup(path) as (archive, manifest), setup_lock(), in_use(alone=True):
        if not restore_marker().exists():
            _require_empty()
        _require_room(archive)
        check_members(archive, manifest)
        try:
            _unpack(archive, staged)
            # SQLite's checks must be off for its migrations, and cannot be turned off inside a transaction.
            with connection.constraint_checks_disabled(), transaction.atomic():
                _load(archive, manifest, _empty_tables_as_of(manifest))
                restore_marker().touch()
            _move_in(staged)
        finally:
            shutil.rmtree(staged, ignore_errors=True)
        call_command("migrate", interactive=False, verbosity=0)
        _continue_ids(manifest, tables_of(apps))  # SQLite forgets them when a migration rebuilds a table
        if connection.vendor == "sqlite":
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
        audit.record(None, None, "restored", made_at=manifest.get("made_at"))
        restore_marker().unlink()


def _require_empty() -> None:
    """A first start leaves tables and an administrator, which are nothing to lose."""
    home, names = settings.HOSTSCOPE_HOME, connection.introspection.table_names()
    if names and "dashboard_case" not in names:
        raise InputError("The database holds tables that are not Hostscope's. Restore into a new one.")
    files = (path for folder in FOLDERS for path in (home / folder).rglob("*") if path.is_file())
    has_rows = names and (_count("dashboard_case") or _count("auth_user") > 1)
    if has_rows or any(path != audit.log_of(None) for path in files):
        raise InputError("This installation holds data. Restore into a new HOSTSCOPE_HOME and an empty database.")


def _count(table: str) -> int:
    with connection.cursor() as cursor:
        return int(cursor.execute(f"SELECT count(*) FROM {table}").fetchone()[0])


def _require_room(archive: ZipFile) -> None:
    stored_here = (one for one in archive.infolist() if connection.vendor == "sqlite" or one.filename.startswith(HOME))
    needed, free = sum(one.file_size for one in stored_here), shutil.disk_usage(settings.HOSTSCOPE_HOME).free
    if needed > free:
        raise InputError(f"The backup needs at least {needed // 10**6:,} MB, and the home has {free // 10**6:,} MB.")


def _unpack(archive: ZipFile, staged: Path) -> None:
    shutil.rmtree(staged, ignore_errors=True)
    for name in archive.namelist():
        if name.startswith(HOME):
            target = staged / name.removeprefix(HOME)
            target.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(name) as member, target.open("wb") as file:
                shutil.copyfileobj(member, file)
                file.flush()
                os.fsync(file.fileno())
    for upload in filter(Path.is_file, staged.glob("uploads/*/*")):
        upload.chmod(0o400)


def _move_in(staged: Path) -> None:
    for name in (*FOLDERS, KEY):
        shutil.rmtree(settings.HOSTSCOPE_HOME / name, ignore_errors=True)
        with suppress(FileNotFoundError):
            (staged / name).replace(settings.HOSTSCOPE_HOME / name)


def _empty_tables_as_of(manifest: Manifest) -> dict[str, Table]:
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    cascade = "CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        # In order of name, a full-text table comes before the tables that it owns, and takes them with it.
        for name in sorted(name for name in connection.introspection.table_names() if name.startswith(ours)):
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(name)} {cascade}")
        tables = _migrate_to(set(manifest["migrations"]))
        for name in tables:  # a migration may add rows, which the backup has too
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
    return tables


def _migrate_to(applied: set[tuple[str, str]]) -> dict[str, Table]:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if unknown := sorted(applied - graph.nodes.keys()):
        raise InputError(f"The backup is of a newer release, which has the migration {'.'.join(unknown[0])}.")
    # Django takes a target that an earlier one has passed as a wish to go back to it.
    passed = {parent.key for migration in applied for parent in graph.node_map[migration].parents}
    return tables_of(executor.migrate(sorted(applied - passed)).apps)


def _load(archive: ZipFile, manifest: Manifest, tables: dict[str, Table]) -> None:
    for name, entry in manifest["tables"].items():
        if name not in tables or sorted(entry["columns"]) != sorted(columns_of(tables[name])):
            raise InputError(f"The backup's table {name} is not as its migrations describe it.")
    name = ""
    if connection.vendor == "postgresql":  # a migration makes each reference that it adds immediate
        connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")
    try:
        for name, entry in manifest["tables"].items():
            with archive.open(member_of(name)) as lines:
                load_rows(tables[name], entry["columns"], lines)
        name = "its references"
        if connection.vendor == "postgresql":  # or the checks, and the first pages, are planned for empty tables
            connection.cursor().execute(f"ANALYZE {', '.join(map(connection.ops.quote_name, tables))}")
        connection.check_constraints()
    except (DataError, IntegrityError, ProgrammingError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"The backup cannot be loaded, at {name}: {str(error).splitlines()[0][:200]}") from None
    _continue_ids(manifest, tables)


def _continue_ids(manifest: Manifest, tables: dict[str, Table]) -> None:
    for name in manifest["tables"].keys() & tables.keys():
        continue_ids_after(tables[name], manifest["tables"][name]["last_id"])
