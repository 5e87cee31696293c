"""A new database is made straight from the models. Later migrations must find it as if the earlier ones had made it."""

import json
from contextlib import ExitStack

import pytest

from tests.system.installation import Installation, scratch_postgres

DESCRIBE = """
import json
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

look, cursor = connection.introspection, connection.cursor()
found = {"migrations": sorted(MigrationRecorder(connection).applied_migrations())}
for table in look.table_names():
    # Django's own migrations give the ids of its joining tables another width than its models do.
    columns = [(one.name, one.null_ok, one.name == "id" and table.startswith("auth_") or one.type_code)
               for one in look.get_table_description(cursor, table)]
    rules = [str([one.get(key) for key in ("columns", "unique", "foreign_key", "index", "check")])
             for one in look.get_constraints(cursor, table).values()]
    found[table] = [sorted(columns), sorted(rules)]
if connection.vendor == "sqlite":
    found["triggers"] = sorted(cursor.execute("SELECT sql FROM sqlite_master WHERE type = 'trigger'").fetchall())
print(json.dumps(found))
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_the_models_give_the_tables_that_the_migrations_give(tmp_path, database):
    schemas = []
    for first_command in ("migrate", "check"):
        with ExitStack() as stack:
            hostscope = Installation(tmp_path / first_command)
            if database == "postgresql":
                hostscope.env["DATABASE_URL"] = stack.enter_context(scratch_postgres())
            hostscope.run(first_command)
            schemas.append(json.loads(hostscope.run("shell", "--no-imports", "--command", DESCRIBE).stdout))
    assert "dashboard_post" in schemas[0]
    assert schemas[0] == schemas[1]
