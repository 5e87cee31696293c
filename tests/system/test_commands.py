import json
import socket
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.samples import ADVERT


def write_lines(path, *records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def test_the_first_command_sets_up_and_prints_the_password_once(hostscope, write_export):
    first = hostscope.run("ingest", write_export(ADVERT), "--case", "Frost")
    second = hostscope.run("export", "--case", "Frost", "--format", "json")
    assert "password" in first.stderr and "password" not in first.stdout and second.stderr == ""
    assert json.loads(second.stdout)["providers"][0]["accounts"] == [{"source": "export1", "name": "kedr"}]
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (hostscope.folder / "home").rglob("*"))


def test_overlapping_imports_at_once_store_each_post_once(on_both_pairs, hostscope, write_export):
    files = [
        write_export(ADVERT, *({"text": f"reply {number}"} for number in range(size)))
        for size in (900, 1500, 2100, 2100)
    ]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda file: hostscope.run("ingest", file, "--case", "Frost", "--source", "board"), files))
    exported = json.loads(hostscope.run("export", "--case", "Frost").stdout)
    assert (exported["posts"], len(exported["providers"][0]["identifiers"])) == (2101, 2)


def test_preview_prints_the_readable_post(hostscope, write_export):
    path = write_export(
        {
            "thread_title": "",
            "date": "2020-01-01T03:00+03:00",
            "text": "[quote]a[/quote][url=x.example]b[/url][sig]c[/sig]",
        }
    )
    assert json.loads(hostscope.run("preview", path).stdout) == {
        "post_id": "1",
        "thread_id": "1",
        "thread_title": None,
        "author": "lis",
        "date": "2020-01-01T00:00:00+00:00",
        "text": "a\nb",
        "quotes": ["a"],
        "signature": "c",
        "links": ["x.example"],
        "translation": None,
        "facts": {},
    }


def test_a_folder_is_asked_about_imported_and_undone(hostscope, tmp_path, write_export):
    (folder := tmp_path / "seized").mkdir()
    write_export(ADVERT | {"date": "03/04/2019 12:00"}, name="seized/board.csv")
    (folder / "notes.txt").write_text("shopping list")
    asked = hostscope.run("preview", folder, fails=True).stderr
    assert "--date-order" in asked and asked.count("\n") == 1
    flags = ["--date-order", "mdy", "--time-zone", "MSK", "--column", "author=thread_id"]
    post = json.loads(hostscope.run("preview", folder, *flags).stdout)
    assert (post["date"], post["author"]) == ("2019-03-04T09:00:00+00:00", "1")
    done = hostscope.run("ingest", folder, "--case", "Frost", *flags)
    assert "seized/notes.txt is left out" in done.stderr and "Frost: 1 providers" in done.stdout
    assert "0 posts, 0 providers" in hostscope.run("undo_import", "seized.tar", "--case", "Frost").stdout


def test_extract_prints_spans_and_imports_no_torch(hostscope, tmp_path):
    hostscope.env["PYTHONPROFILEIMPORTTIME"] = "1"
    done = hostscope.run("extract", write_lines(tmp_path / "in.jsonl", {"id": 7, "text": "[b]VPS[/b] в Софии"}))
    printed = json.loads(done.stdout)
    assert printed["id"] == 7
    assert printed["spans"][1].pop("confidence") > 0.5
    assert printed["spans"][1] == {
        "start": 13,
        "end": 18,
        "label": "location",
        "value": "Sofia",
        "country": "BG",
        "tagger": "cnn",
    }
    assert "onnxruntime" in done.stderr and " torch" not in done.stderr


def test_train_improves_the_shipped_model_without_forgetting(hostscope, tmp_path):
    def post(code):
        text = f"Order a VPS with the coupon {code} today"
        spans = [{"start": 8, "end": 11, "label": "service"}, {"start": 28, "end": 28 + len(code), "label": "coupon"}]
        return {"id": code, "text": text, "spans": spans}

    data = write_lines(
        tmp_path / "data.jsonl",
        *(post(f"{word}{n}") for word in ("SAVE", "WINTER", "DEAL", "HOT") for n in range(10, 30, 2)),
    )
    hostscope.run("train", "--data", data, "--out", tmp_path / "model", "--epochs", 4)
    known = {
        "text": "Servers in Latvia",
        "spans": [{"start": 0, "end": 7, "label": "service"}, {"start": 11, "end": 17, "label": "location"}],
    }
    test = write_lines(tmp_path / "test.jsonl", post("SPRING55"), known)
    assert (
        json.loads(hostscope.run("evaluate", test, "--model", tmp_path / "model", "--json").stdout)["micro"]["exact_f1"]
        == 1
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["preview", "absent.csv"], "No such file"),
        (["extract", "{bad}"], "line 1 is not JSON"),
        (["extract", "{spans}", "--model", "."], "holds no Hostscope model"),
        (["evaluate", "{spans}"], "line 1: the span 0-9 does not lie within"),
        (["ingest", "{bad}", "--case", "Frost"], "no forum export"),
        (["ingest", "{good}", "absent.csv", "--case", "Frost"], "No such file"),
    ],
)
def test_a_failure_is_one_line_and_stores_nothing(hostscope, tmp_path, write_export, arguments, cause):
    (tmp_path / "bad").write_text("shopping list")
    spans = write_lines(tmp_path / "spans", {"text": "VPS", "spans": [{"start": 0, "end": 9, "label": "service"}]})
    hostscope.run("export", "--case", "Frost", fails=True)  # sets up
    done = hostscope.run(
        *(one.format(bad=tmp_path / "bad", spans=spans, good=write_export(ADVERT)) for one in arguments), fails=True
    )
    assert cause in done.stderr and done.stderr.count("\n") == 1 and done.stdout == ""
    assert not (hostscope.folder / "home" / "uploads").exists()


def test_a_taken_port_is_named(hostscope):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in hostscope.run("serve", "--port", port, fails=True).stderr


def test_ctrl_c_stops_the_server_and_its_worker(hostscope):
    def pgrep(*options):
        return subprocess.run(["pgrep", *options], capture_output=True, text=True).stdout.split()

    hostscope.serve()
    [worker] = pgrep("-P", str(hostscope.server.pid), "-f", "until-input-ends")
    hostscope.wait_for(lambda: len(pgrep("-g", worker)) > 1)
    assert hostscope.stop() == 0
    hostscope.wait_for(lambda: not pgrep("-g", worker, "-r", "R,S,D"), seconds=5)


def test_the_migrations_match_the_models(hostscope):
    assert "No changes" in hostscope.run("makemigrations", "--check", "--dry-run").stdout
