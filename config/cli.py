"""`hostscope COMMAND`, `manage.py COMMAND` and `./run COMMAND`."""

import io
import os
import sys

import django
from django.core.management import execute_from_command_line
from django.db import OperationalError

from extraction.errors import InputError

_NEED_NO_DATABASE = "preview extract train evaluate compare pretrain rebuild_model help migrate makemigrations".split()


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    # numpy's matrices here are tiny, and its idle threads would spin on the workers' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.umask(0o077)  # case data is for this user alone
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    arguments = ["hostscope", *(sys.argv[1:] or ["serve"])]
    try:
        django.setup()
        if arguments[1] not in _NEED_NO_DATABASE and not {"-h", "--help", "--version"} & set(arguments):
            from dashboard.installation import prepare

            prepare()
        execute_from_command_line(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os._exit(0)  # the reader, such as `head`, has all that it wants
    except InputError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except OperationalError as error:
        sys.exit(f"The database cannot be used: {str(error).splitlines()[0]}")
    except KeyboardInterrupt:
        sys.exit(130)
