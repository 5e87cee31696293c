"""`./run` in a copy of the checkout, whose environment's Python only writes down how it was called."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

STUB = """#!/bin/sh
echo "$*" >> "$(dirname "$0")/calls"
case "$*" in *"$FAIL_ON"*) exit 1;; esac
"""


@pytest.fixture
def run(tmp_path):
    for name in ("run", "pyproject.toml", "constraints.txt"):
        shutil.copy(Path(__file__).parents[2] / name, tmp_path)
    tools = tmp_path / ".venv" / "bin"
    tools.mkdir(parents=True)
    for name in ("python", "pip"):
        (tools / name).write_text(STUB)
        (tools / name).chmod(0o700)

    def call(*arguments, fail_on="nothing at all"):
        (tools / "calls").write_text("")
        subprocess.run(
            [sys.executable, tmp_path / "run", *arguments], env={"FAIL_ON": fail_on, "PATH": "/usr/bin:/bin"}
        )
        return (tools / "calls").read_text().splitlines()

    return call


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere PyPI's torch has no CUDA")
@pytest.mark.parametrize("fail_on", ["nothing at all", "--extra-index-url"])
def test_serving_installs_torch_alone_from_the_cpu_index_once(run, fail_on):
    _, torch, rest, served = run(fail_on=fail_on)
    assert torch.endswith(
        "--no-deps --retries=0 --timeout=5 --extra-index-url=https://download.pytorch.org/whl/cpu torch"
    )
    assert rest.endswith("onnx pytorch-crf torch") and "index" not in rest
    assert run() == [served]


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_it_starts_without_the_libraries_to_retrain_and_tries_again_next_time(run, command):
    assert run(command, fail_on="torch")[-1].endswith(f"manage.py {command}")
    assert "pytorch-crf" in run(command)[-2]


def test_training_does_not_start_without_them(run):
    assert "manage.py" not in run("train", fail_on="torch")[-1]


@pytest.mark.parametrize(
    ("arguments", "wanted"),
    [
        ("extract", []),
        ("train --tagger crf", []),
        ("train", ["pytorch-crf"]),
        ("train --tagger bert-crf", ["pytorch-crf", "transformers"]),
    ],
)
def test_a_command_installs_only_what_it_needs(run, arguments, wanted):
    asked = " ".join(run(*arguments.split()))
    assert [name for name in ("pytorch-crf", "transformers", "hostscope[") if name in asked] == wanted
