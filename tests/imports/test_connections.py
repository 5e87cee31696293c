import threading
import time

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler


@pytest.fixture
def connect(tmp_path, django_db_blocker):
    def connect(timeout=20):
        database = {"ENGINE": "django.db.backends.sqlite3", "NAME": tmp_path / "db", "OPTIONS": {"timeout": timeout}}
        return ConnectionHandler({"default": database})["default"].cursor()

    with django_db_blocker.unblock():
        connect().execute("PRAGMA journal_mode=WAL").execute("CREATE TABLE writes (who)")
        yield connect


def test_a_writer_gets_in_between_the_back_to_back_transactions_of_another(connect):
    begun, saved = threading.Event(), threading.Event()

    def import_posts():
        cursor = connect()
        for _ in range(100):
            cursor.execute("BEGIN IMMEDIATE")
            cursor.execute("INSERT INTO writes VALUES ('import')")
            begun.set()
            done = saved.wait(0.1)
            cursor.execute("COMMIT")
            if done:
                return

    person = connect()
    (importing := threading.Thread(target=import_posts)).start()
    begun.wait()
    person.execute("INSERT INTO writes VALUES ('person')")
    saved.set()
    importing.join()
    assert person.execute("SELECT rowid FROM writes WHERE who = 'person'").fetchone()[0] < 8


def test_a_writer_gives_up_after_its_timeout_and_then_waits_as_long_again(connect):
    holder, waiter = connect(), connect(timeout=0.1)
    holder.execute("BEGIN IMMEDIATE")
    started = time.monotonic()
    with pytest.raises(OperationalError, match="locked"):
        waiter.execute("BEGIN IMMEDIATE")
    assert time.monotonic() - started >= 0.1
    assert waiter.execute("PRAGMA busy_timeout").fetchone() == (100,)
