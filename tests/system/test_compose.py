"""docker-compose.yml without an engine: what it declares, and its own commands and health checks as plain processes."""

import json
import re
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from urllib.request import ProxyHandler, build_opener

import psycopg
import pytest
import redis
import yaml

from tests.samples import ADVERT
from tests.system.installation import MANAGE, ROOT, missing

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
UPLOAD = """
from pathlib import Path
from dashboard.cases import own_case
from dashboard.installation import administrator
from dashboard.jobs.tasks import dispatch
from dashboard.readers.export import survey
from dashboard.importing.accepting import accept_upload
user, path = administrator(), Path(input())
dispatch(accept_upload(own_case(user, "Case"), user, survey(path, path.name), path.name).pk)
"""


def test_only_the_web_port_is_published_and_only_on_loopback():
    published = {name: service["ports"] for name, service in SERVICES.items() if "ports" in service}
    assert published == {"web": ["${HOSTSCOPE_BIND:-127.0.0.1}:${HOSTSCOPE_PORT:-8000}:8000"]}
    assert COMPOSE["networks"]["inside"]["internal"] and SERVICES["secrets"]["network_mode"] == "none"
    assert all(SERVICES[name]["networks"] == ["inside"] for name in ("database", "queue", "worker"))


def test_no_service_has_a_written_password_runs_as_root_or_goes_unchecked():
    user = re.search(r"^USER (\S+)", DOCKERFILE, re.MULTILINE)[1]
    assert not user.startswith(("0", "root"))
    for name, service in SERVICES.items():
        assert not re.search(r'PASSWORD"|://\w*:\w+@', json.dumps(service))
        assert name == "database" or (service["user"], service["cap_drop"]) == (user, ["ALL"])
        assert name == "secrets" or (service["healthcheck"]["test"] and service["restart"] == "unless-stopped")
        assert {volume.partition(":")[0] for volume in service["volumes"]} <= COMPOSE["volumes"].keys()
    assert "container_name" not in SERVICES["worker"]  # or there could be only one
    assert all("-c constraints.txt" in line for line in DOCKERFILE.splitlines() if "pip install" in line)


def test_compose_accepts_the_file():
    for client in (["docker-compose"], ["docker", "compose"]):
        if shutil.which(client[0]) and not subprocess.run([*client, "version"], capture_output=True).returncode:
            subprocess.run([*client, "config", "--quiet"], cwd=ROOT, check=True, timeout=60)
            return
    pytest.skip("the Compose client is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.mark.parametrize("on_both_pairs", ["postgresql and redis"], indirect=True)
def test_its_commands_and_health_checks_work(on_both_pairs, hostscope, write_export):
    """Only the addresses and folders are replaced. The database is the local one, whose start is the image's work."""
    if not (shutil.which("redis-server") and shutil.which("pg_isready")):
        missing("redis-server or pg_isready")
    web_port, queue_port, secrets = free_port(), free_port(), hostscope.folder / "secrets"
    with psycopg.connect(local := hostscope.env["DATABASE_URL"]) as database:
        host, port, user, password = (getattr(database.info, part) for part in ("host", "port", "user", "password"))
    here = {
        "postgresql://hostscope@database:5432/hostscope": local,
        "queue:6379": f"127.0.0.1:{queue_port}",
        "--host=127.0.0.1": f"--host={host}",
        "--username=hostscope": f"--username={user}",
        "/secrets": str(secrets),
        "0.0.0.0": "127.0.0.1",
        **{"8000": str(web_port), "6379": str(queue_port), "5432": str(port), "$$": "$"},
    }

    def localised(text):
        text = re.sub(r"\$\{\w+:-(.*?)\}", r"\1", text)
        return re.sub("|".join(map(re.escape, here)), lambda found: here[found[0]], text)

    def process(name, words):
        programs = {"hostscope": MANAGE, "python": [sys.executable], "CMD-SHELL": ["sh", "-c"]}
        program, *arguments = map(localised, words[1:] if words[0] == "CMD" else words)
        declared = {key: localised(value) for key, value in SERVICES[name].get("environment", {}).items()}
        return {"args": [*programs.get(program, [program]), *arguments], "env": hostscope.env | declared}

    def is_healthy(name):
        check = process(name, SERVICES[name]["healthcheck"]["test"])
        return not subprocess.run(**check, capture_output=True, timeout=30).returncode

    def start(name, *more):
        assert not is_healthy(name)
        started = stack.enter_context(subprocess.Popen(**process(name, [*SERVICES[name]["command"], *more])))
        stack.callback(started.terminate)
        hostscope.wait_for(lambda: is_healthy(name), pause=1)
        return started

    def make_secrets():
        subprocess.run(**process("secrets", SERVICES["secrets"]["command"]), check=True, timeout=60)
        return {path.name: (path.read_text(), path.stat().st_mode & 0o777) for path in secrets.iterdir()}

    assert (made := make_secrets()) == make_secrets() and made["database"][1] == 0o600
    assert made["database"] != made["queue"] and len(made["database"][0]) == 64
    (secrets / "database").write_text(password)
    assert is_healthy("database")
    with ExitStack() as stack:
        start("queue", "--bind", "127.0.0.1")
        with pytest.raises(redis.AuthenticationError):
            redis.Redis(port=queue_port, host="127.0.0.1").ping()
        web, worker = start("web"), start("worker")
        health = build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{web_port}/health", timeout=30)
        assert json.load(health)["status"] == "ok"
        shell = process("web", ["hostscope", "shell", "--no-imports", "-c", UPLOAD])
        subprocess.run(**shell, input=str(write_export(ADVERT)), text=True, check=True, timeout=120)
        with psycopg.connect(local, autocommit=True) as database:
            hostscope.wait_for(lambda: database.execute("SELECT 1 FROM dashboard_job WHERE state = 'done'").fetchone())
            assert database.execute("SELECT name FROM dashboard_provider").fetchall() == [("kedr",)]
        for name, service in {"worker": worker, "web": web}.items():
            service.terminate()
            assert service.wait(30) == 0 and not is_healthy(name)
