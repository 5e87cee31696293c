"""The full-text indexes, which the models cannot describe. The database itself keeps them in step with the entries.

SQLite drops a table's triggers when Django rebuilds it, so a migration that alters an entry must create them again.
"""

from typing import Any

from django.db import migrations

TABLES = ("dashboard_postentry", "dashboard_nameentry")
_ADD = "INSERT INTO {0}_text (rowid, marks, words) VALUES (new.id, new.marks, new.words);"
_REMOVE = "INSERT INTO {0}_text ({0}_text, rowid, marks, words) VALUES ('delete', old.id, old.marks, old.words);"
CREATE = {
    "sqlite": [
        # The words come stemmed and folded, and this tokeniser only splits them at spaces.
        "CREATE VIRTUAL TABLE {0}_text USING fts5(marks, words, content='', columnsize=0, tokenize='ascii')",
        f"CREATE TRIGGER {{0}}_added AFTER INSERT ON {{0}} BEGIN {_ADD} END",
        f"CREATE TRIGGER {{0}}_removed AFTER DELETE ON {{0}} BEGIN {_REMOVE} END",
        f"CREATE TRIGGER {{0}}_changed AFTER UPDATE OF id, marks, words ON {{0}} BEGIN {_REMOVE} {_ADD} END",
    ],
    "postgresql": [
        "ALTER TABLE {0} ADD COLUMN vector tsvector GENERATED ALWAYS AS"
        " (to_tsvector('simple', words) || array_to_tsvector(string_to_array(marks, ' '))) STORED",
        "CREATE INDEX {0}_text ON {0} USING gin (vector)",
    ],
}
DROP = {
    "sqlite": [*(f"DROP TRIGGER {{0}}_{event}" for event in ("added", "removed", "changed")), "DROP TABLE {0}_text"],
    "postgresql": ["ALTER TABLE {0} DROP COLUMN vector"],
}


def running(statements: dict[str, list[str]]) -> Any:
    def run(apps: Any, editor: Any) -> None:
        for table in TABLES:
            for statement in statements[editor.connection.vendor]:
                editor.execute(statement.format(table))

    return run


class Migration(migrations.Migration):
    dependencies = [("dashboard", "0001_initial")]
    operations = [migrations.RunPython(running(CREATE), running(DROP))]
