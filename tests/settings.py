"""The real settings, in a home that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["HOSTSCOPE_HOME"] = tempfile.mkdtemp(prefix="hostscope-test-")
os.environ.pop("CELERY_BROKER_URL", None)
atexit.register(shutil.rmtree, os.environ["HOSTSCOPE_HOME"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
