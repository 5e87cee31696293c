"""`hostscope COMMAND`, `manage.py COMMAND` and `./run COMMAND`."""

import atexit
import gc
import io
import os
import sys
from importlib.abc import PathEntryFinder
from pathlib import Path
from typing import cast

import django
from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from config.home import keep_temporary_files_in
from extraction.errors import InputError

_NEED_NO_SETUP = (
    "preview extract train evaluate compare pretrain rebuild_model help migrate makemigrations make_secrets restore"
).split()


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    # numpy's matrices here are tiny, and its idle threads would spin on the workers' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # By default the collector looks for cycles every 700 objects, which is a fifth of an import's time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # and none are worth finding at the very end
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    arguments = ["hostscope", *sys.argv[1:]]
    if arguments[1:2] == [] or (arguments[1].startswith("--") and arguments[1] not in ("--help", "--version")):
        arguments.insert(1, "serve")
    try:
        _import_nothing_from_the_current_folder()
        django.setup()
        keep_temporary_files_in(settings.FILE_UPLOAD_TEMP_DIR)
        if arguments[1] not in _NEED_NO_SETUP and not {"-h", "--help", "--version"} & set(arguments):
            from dashboard.installation import prepare, setup_lock
            from dashboard.schema import create_tables

            with setup_lock():
                create_tables()
            prepare()
        execute_from_command_line(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os._exit(0)  # the reader, such as `head`, has all that it wants
    except InputError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except DatabaseError as error:
        sys.exit(f"The database cannot be used: {str(error).splitlines()[0]}")
    except KeyboardInterrupt:
        sys.exit(130)


class _NoModules:
    def find_spec(self, *_: object) -> None:
        return None


def _import_nothing_from_the_current_folder() -> None:
    """Celery puts it first on the path, and it may be a folder of seized files with a `numpy.py` among them."""
    if (here := str(Path.cwd())) not in (*sys.path, str(Path(__file__).resolve().parents[1])):
        sys.path_importer_cache[here] = cast(PathEntryFinder, _NoModules())
