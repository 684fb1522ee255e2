"""What all commands share, and `serve`."""

import errno
import os
import socket
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from undercroft.cli import expanded
from undercroft.core.files.problems import BadInput
from undercroft.server import serve


@pytest.mark.parametrize(
    ("arguments", "served"),
    [
        ([], ("127.0.0.1", None, None, True)),
        (["serve"], ("127.0.0.1", None, None, True)),
        (["--no-browser", "--port", "9", "--data", "d"], ("127.0.0.1", 9, Path("d"), False)),
        (["serve", "--host", "localhost"], ("localhost", None, None, True)),
    ],
)
def test_with_no_command_it_serves_on_loopback(undercroft, monkeypatch, arguments, served):
    calls = []
    monkeypatch.setattr("undercroft.server.serve.serve", lambda *given: calls.append(given))
    assert (undercroft(*arguments).status, calls) == (0, [served])


def test_a_port_in_use_is_named(undercroft):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        ran = undercroft("--port", port, "--no-browser")
    assert ran.status == 1
    assert f"{port}: the port is in use" in ran.err


def test_a_default_port_that_the_system_keeps_is_passed_over(monkeypatch):
    create = socket.create_server

    def grudging(address, family):
        if address[1] == serve.DEFAULT_PORT:
            raise PermissionError(errno.EACCES, "reserved")
        return create((address[0], 0), family=family)

    monkeypatch.setattr(socket, "create_server", grudging)
    serve.listen("127.0.0.1", None).close()
    with pytest.raises(BadInput, match="reserved"):
        serve.listen("127.0.0.1", serve.DEFAULT_PORT)


def test_a_star_is_expanded_for_a_shell_that_leaves_it(folder):
    assert expanded(["check", "att*.xml", "no*", "a[1]"]) == ["check", "attic.xml", "no*", "a[1]"]


@pytest.mark.parametrize("command", [["serve", "--no-browser"], ["import", "cellar.toml"]])
def test_a_file_cannot_be_the_data_folder(undercroft, command):
    ran = undercroft(*command, "--data", "attic.xml")
    assert ran.status == 1
    assert "attic.xml: it cannot be used as the data folder" in ran.err


@pytest.mark.parametrize(
    "call", ["dance", "--port many", "--port 70000", "check", "list --jason", "playtest"]
)
def test_a_wrong_call_has_status_2(undercroft, call):
    ran = undercroft(*call.split())
    assert (ran.status, ran.out) == (2, "")
    assert "Usage: undercroft" in ran.err


def test_help_and_version_do_not_serve(undercroft):
    assert undercroft("--version") == (0, f"undercroft {version('undercroft')}\n", "")
    assert "playtest" in undercroft("-h").out


def test_a_fault_of_ours_has_its_own_status_and_a_traceback_only_on_request(
    undercroft, monkeypatch
):
    monkeypatch.setattr("undercroft.games.scenarios", lambda: 1 / 0)
    ran = undercroft("list", "--json")
    assert (ran.status, ran.out) == (3, "")
    assert "ZeroDivisionError" in ran.err and "Traceback" not in ran.err
    monkeypatch.setenv("UNDERCROFT_TRACEBACK", "1")
    with pytest.raises(ZeroDivisionError):
        undercroft("list")


def test_a_reader_that_has_left_changes_neither_the_status_nor_the_messages(folder):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "undercroft", "check", "cellar.toml", "attic.xml"]
    ran = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, timeout=120)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_a_title_that_the_terminal_cannot_show_is_escaped(folder):
    quest = folder / "cellar.toml"
    quest.write_text(quest.read_text().replace("Cellar", "Höhle"), encoding="utf-8")
    command = [sys.executable, "-m", "undercroft", "check", "cellar.toml"]
    out = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert rb'"The H\xf6hle" can be played' in out
