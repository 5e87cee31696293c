"""`serve`: its processes, its settings, and a TLS proxy in front of it."""

import http.client
import json
import os
import re
import shutil
import signal
import socket
import sqlite3
import ssl
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

from config import environment
from dashboard.server.listening import listen, proxy_options
from extraction.errors import InputError
from tests.stored.build import PASSWORD
from tests.system.installation import MANAGE, ROOT, missing
from tests.system.stored import LATEST, fill_from_latest

CLIENT = "192.0.2.7"  # only ever written into a header


@contextmanager
def serving(hostscope, *options):
    log = hostscope.folder / "server.log"
    with log.open("w") as output:
        command = [*MANAGE, "serve", "--port=0", "--no-worker", *options]
        server = subprocess.Popen(command, env=hostscope.env, stderr=output, start_new_session=True)
    try:
        server.port = int(hostscope.wait_for(lambda: re.search(r"http://127.0.0.1:(\d+)", log.read_text()))[1])
        yield server
    finally:
        server.kill()
        server.wait()


def ask(connection, path, body=None, **headers):
    with closing(connection):
        connection.request("POST" if body else "GET", path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        response.body = response.read()
    return response


def directly(port):
    return http.client.HTTPConnection("127.0.0.1", port, timeout=60)


def running(*options):
    found = subprocess.run(["pgrep", *map(str, options), "-r", "R,S,D"], capture_output=True, text=True).stdout
    return set(map(int, found.split()))


@pytest.fixture
def proxy(tmp_path):
    """It appends to X-Forwarded-For, as nginx does, and names neither the scheme nor the host."""

    class Forwarding(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {name: value for name, value in self.headers.items() if name != "Host"}
            headers["X-Forwarded-For"] = f"{headers.get('X-Forwarded-For', 'unknown')}, {CLIENT}"
            answer = ask(directly(server.upstream), self.path, body, **headers)
            self.send_response_only(answer.status)
            for header in answer.getheaders():
                if header[0] != "Transfer-Encoding":
                    self.send_header(*header)
            self.end_headers()
            self.wfile.write(answer.body)

        do_POST = do_GET

    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost".split()
    openssl = shutil.which("openssl") or missing("OpenSSL")
    subprocess.run([openssl, *request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    with ThreadingHTTPServer(("127.0.0.1", 0), Forwarding) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        trusting = ssl.create_default_context(cafile=certificate)
        server.connect = lambda: http.client.HTTPSConnection("localhost", server.server_port, context=trusting)
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


def test_behind_a_tls_proxy_people_sign_in_and_their_address_is_logged(hostscope, proxy, tmp_path_factory):
    fill_from_latest(hostscope, tmp_path_factory)
    hostscope.env["HOSTSCOPE_URL"] = origin = f"https://localhost:{proxy.server_port}"
    with serving(hostscope, "--processes=1") as server:
        proxy.upstream = server.port
        assert ask(proxy.connect(), "/").getheader("Location") == "/sign-in/?next=/"
        form = ask(proxy.connect(), "/sign-in/")
        assert form.status == 200 and form.getheader("Strict-Transport-Security")
        cookie = form.getheader("Set-Cookie").partition(";")[0]
        fields = {"username": "admin", "password": PASSWORD, "csrfmiddlewaretoken": cookie.partition("=")[2]}
        headers = {"Content_Type": "application/x-www-form-urlencoded", "X_Forwarded_For": "198.51.100.1"}
        answer = ask(proxy.connect(), "/sign-in/", urlencode(fields), Cookie=cookie, Origin=origin, **headers)
        [session] = [one for one in answer.headers.get_all("Set-Cookie") if one.startswith("hostscope_session")]
        assert "Secure" in session and ask(proxy.connect(), "/", Cookie=session.partition(";")[0]).status == 200
        assert ask(proxy.connect(), "/", X_Forwarded_Proto="http").getheader("Location") == f"{origin}/"
        assert ask(directly(server.port), "/", Host="other.example").status == 400
        os.killpg(server.pid, signal.SIGINT)  # as a terminal does
        assert server.wait(20) == 0 and not running("-g", server.pid)
    last = json.loads((hostscope.folder / "home/audit/installation.jsonl").read_text().splitlines()[-1])
    assert (last["entry"]["action"], last["details"]["address"]) == ("sign-in", CLIENT)


@pytest.mark.skipif(not Path("/proc").exists(), reason="it looks at open files through /proc")
def test_web_processes_are_replaced_spool_in_the_home_and_end_with_the_server(hostscope, tmp_path_factory):
    fill_from_latest(hostscope, tmp_path_factory)
    home = hostscope.folder / "home"
    with serving(hostscope, "--processes=2") as server:
        first, second = running("-P", server.pid)
        with closing(sqlite3.connect(home / "hostscope.sqlite3", timeout=60, isolation_level=None)) as database:
            database.execute("INSERT INTO django_session VALUES ('old', '', '2001-01-01'), ('new', '', '2200-01-01')")
            os.kill(first, signal.SIGKILL)
            assert ask(directly(server.port), "/health").status == 200
            hostscope.wait_for(lambda: running("-P", server.pid) - {first, second})
            sessions = "SELECT session_key FROM django_session"
            hostscope.wait_for(lambda: database.execute(sessions).fetchall() == [("new",)])

        def spools():
            files = (file for pid in running("-P", server.pid) for file in Path(f"/proc/{pid}/fd").iterdir())
            return [file for file in files if file.resolve().parent == home / "incoming"]

        with socket.create_connection(("127.0.0.1", server.port)) as upload:
            upload.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n" + bytes(10**6))
            assert hostscope.wait_for(spools)[0].stat().st_mode & 0o077 == 0
        assert "Hostscope is running" in hostscope.run("restore", LATEST, fails=True).stderr
    hostscope.wait_for(lambda: not running("-g", server.pid), seconds=5)


@pytest.mark.parametrize("on_both_pairs", ["postgresql and redis"], indirect=True)
def test_first_starts_at_once_make_one_administrator(on_both_pairs, hostscope):
    starts = [subprocess.Popen([*MANAGE, "clearsessions"], env=hostscope.env, stderr=subprocess.PIPE) for _ in "abc"]
    said = b"".join(start.communicate(timeout=120)[1] for start in starts)
    assert [start.returncode for start in starts] == [0, 0, 0] and said.count(b"password") == 1


def test_the_deployment_checks_are_clean_with_none_silenced_for_tls(hostscope):
    hostscope.env["HOSTSCOPE_URL"] = "https://hostscope.example.org"
    check = [sys.executable, "-m", "django", "check", "--deploy", "--fail-level=DEBUG", "--settings=config.settings"]
    assert "no issues (1 silenced)" in subprocess.check_output(check, env=hostscope.env, cwd=ROOT, text=True)


@pytest.mark.parametrize("start", ["import config.wsgi", "from config.celery import app; app.conf.broker_url"])
def test_an_open_home_is_closed_however_the_app_is_started(hostscope, start):
    (uploads := hostscope.folder / "home" / "uploads" / "1").mkdir(parents=True)
    (uploads / "kept").touch()
    subprocess.run(["chmod", "-R", "a+rX", home := hostscope.folder / "home"], check=True)
    script = f"{start}; open({str(home / 'new')!r}, 'w')"
    subprocess.run([sys.executable, "-c", script], env=hostscope.env, cwd=ROOT, umask=0, check=True, timeout=120)
    assert not [path for path in (home, *home.rglob("*")) if path.stat().st_mode & 0o077]


@pytest.mark.parametrize(
    ("url", "host", "cause"),
    [
        ("", "0.0.0.0", "Set HOSTSCOPE_URL"),
        ("", "::", "Set HOSTSCOPE_URL"),
        ("https://hostscope.example.org", "0.0.0.0", "set HOSTSCOPE_PROXY"),
        ("", "", "IP addresses"),
    ],
)
def test_it_listens_beyond_loopback_only_when_set_up_for_it(settings, monkeypatch, url, host, cause):
    monkeypatch.delattr(socket, "create_server")
    settings.PUBLIC_URL, settings.PROXY_ADDRESS = urlsplit(url), ""
    with pytest.raises(InputError, match=cause):
        listen(host, 0)


def test_no_proxy_is_believed_without_tls(settings):
    settings.PUBLIC_URL, settings.PROXY_ADDRESS = urlsplit("http://localhost"), "*"
    with listen("localhost", 0) as listener:
        assert proxy_options(listener) == {}


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("HTTPS://Hostscope.Example.org:443/ ", "https://hostscope.example.org"),
        ("http://[2001:db8::1]:8000", "http://[2001:db8::1]:8000"),
        ("https://пример.example", "https://xn--e1afmkfd.example"),
    ],
)
def test_the_address_is_spelt_as_browsers_do(monkeypatch, given, origin):
    monkeypatch.setenv("HOSTSCOPE_URL", given)
    assert environment.public_url().geturl() == origin


@pytest.mark.parametrize(
    ("name", "values"),
    [
        (
            "HOSTSCOPE_URL",
            "a.example https:// https://a.example/sub https://a.example:x ftp://a.example https://* http://[",
        ),
        ("DATABASE_URL", "words mysql://u:hush@db/a postgresql://u:hush@db postgresql://u:hush/#@db/a odd://db/a"),
        ("CELERY_BROKER_URL", "localhost odd://queue redis://:hush@queue:x/0"),
    ],
)
def test_a_bad_address_is_one_line_without_its_password(hostscope, monkeypatch, name, values):
    for value in values.split():
        monkeypatch.setenv(name, value)
        with pytest.raises(InputError, match=f"^{name} must be written like"):
            environment.public_url(), environment.database(Path()), environment.queue_url(Path())
    hostscope.env[name] = value
    said = hostscope.run("verify", fails=True).stderr
    assert said.startswith(name) and said.count("\n") == 1 and "hush" not in said
