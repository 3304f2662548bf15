"""The product's settings, kept away from the developer's own data, servers and models."""

import atexit
import os
import shutil
import tempfile

SERVERS = {"DATABASE_URL", "REDIS_URL", "EMAIL_URL"}
for name in [name for name in os.environ if name.startswith("EVALCONSOLE_") or name in SERVERS]:
    if name != "EVALCONSOLE_JUDGE_FOLDER":
        del os.environ[name]
os.environ["EVALCONSOLE_HOME"] = tempfile.mkdtemp(prefix="evalconsole-tests-")
os.environ["EVALCONSOLE_LOCAL_MODEL"] = "off"
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
atexit.register(shutil.rmtree, os.environ["EVALCONSOLE_HOME"], ignore_errors=True)

from evalconsole.settings import *  # noqa: E402, F403
from evalconsole.settings import DATABASES, HOME  # noqa: E402

if not os.environ["DATABASE_URL"]:
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}  # a file, which threads share as in production
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
