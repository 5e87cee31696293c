"""The tables of an empty database, made straight from the models. Replaying the migrations takes ten times as long."""

from typing import cast

from django.apps import apps
from django.db import connection
from django.db.migrations import RunPython
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import StateApps
from django.db.models import Model


def create_tables() -> None:
    """Leaves a database that has any table to `migrate`. Call it with the set-up lock held."""
    if connection.introspection.table_names():
        return
    executor = MigrationExecutor(connection)
    plan = [migration for migration, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]
    with connection.schema_editor() as editor:
        for model in (cast(type[Model], executor.recorder.Migration), *apps.get_models()):
            editor.create_model(model)
        for migration in plan:
            # Ours also make what the models cannot describe. The libraries' only move rows, and there are none.
            for operation in migration.operations if migration.app_label == "dashboard" else ():
                if isinstance(operation, RunPython):
                    operation.code(cast(StateApps, apps), editor)
        executor.recorder.migration_qs.bulk_create(
            executor.recorder.Migration(app=migration.app_label, name=migration.name) for migration in plan
        )
