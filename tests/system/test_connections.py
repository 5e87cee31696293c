from tests.system.installation import Installation, scratch_postgres

ASK = """
import socket
from django.db import connection

on_the_server = connection.cursor().execute("SHOW tcp_keepalives_idle").fetchone()[0]
own_end = socket.fromfd(connection.connection.fileno(), socket.AF_INET, socket.SOCK_STREAM)
print(on_the_server, own_end.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE))
"""


def test_both_ends_of_a_postgresql_connection_soon_ask_whether_the_other_is_there(tmp_path):
    hostscope = Installation(tmp_path)
    with scratch_postgres() as hostscope.env["DATABASE_URL"]:
        assert hostscope.run("shell", "--no-imports", "--command", ASK).stdout.split() == ["30", "30"]
