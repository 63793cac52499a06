"""Building, writing and serving the site."""

import gzip
import hashlib
import io
import signal
import socket
import subprocess
import sys
import tarfile
import urllib.error
import urllib.request
import zipfile

import pytest

from pocket_patience.commands import cli
from pocket_patience.common.errors import BadInput
from pocket_patience.common.paths import device_root
from pocket_patience.web import bundle, pyodide
from pocket_patience.web import site as site_module


def unpacked(site, name):
    (data,) = [data for path, data in site.items() if path.endswith(f"/{name}")]
    return zipfile.ZipFile(io.BytesIO(gzip.decompress(data)))


def test_the_download_is_within_its_budget(site):
    assert site_module.download_size(site) <= 7_500_000


def test_it_carries_the_program_unchanged_and_compiled(site):
    app = unpacked(site, "app.bin")
    for name in ("code.py", "lib/palmtop/shell.py", "games/Spider.txt"):
        assert app.read(f"pocket_patience/device/{name}") == (device_root() / name).read_bytes()
    assert {"device.marshal", "displayio/__init__.pyc"} <= set(app.namelist())


def test_it_passes_on_the_licences(site):
    (notices,) = [data.decode() for path, data in site.items() if path.endswith("notices.txt")]
    assert f"Pyodide {pyodide.VERSION}" in notices
    assert [name for name in bundle.LIBRARIES if f"\n{name}\n" not in notices] == []


def version(text):
    top = dict.fromkeys(site_module.AT_THE_TOP, b"Pocket Patience app-VERSION")
    return site_module.in_place({"app.bin": text, **top})


def test_writing_replaces_an_earlier_site_and_nothing_else(tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    for text in (b"old", b"new"):
        site_module.write(version(text), tmp_path)
    files = filter(lambda file: file.is_file(), tmp_path.rglob("*"))
    found = {file.relative_to(tmp_path).as_posix(): file.read_bytes() for file in files}
    assert found == version(b"new") | {"CNAME": b"mine"}


def test_someone_elses_page_is_not_written_over(tmp_path):
    (tmp_path / "index.html").write_text("My page about Pocket Patience")
    with pytest.raises(BadInput, match=r"index\.html is not this page's"):
        site_module.write(version(b""), tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == ["index.html"]


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A small stand-in for Pyodide, packed and unpacked."""
    monkeypatch.setattr(pyodide, "SHA256", {"pyodide.mjs": hashlib.sha256(b"right").hexdigest()})
    (tmp_path / "package").mkdir()
    (tmp_path / "package/pyodide.mjs").write_bytes(b"right")
    with tarfile.open(tmp_path / "pyodide.tgz", "w:gz") as archive:
        archive.add(tmp_path / "package", "package")
    return tmp_path


@pytest.mark.parametrize("name", ["", "package", "pyodide.tgz"])
def test_pyodide_may_be_given_packed_or_not(package, name):
    assert pyodide.files(package / name) == {"pyodide.mjs": b"right"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Install Node.js, whose npm fetches it; or give --pyodide"),
        (["--pyodide", "absent"], "cannot read absent"),
        (["--pyodide", "cut.tgz"], "not a whole archive"),
        (["--pyodide", "empty"], "has no pyodide.mjs"),
        (["--pyodide", "package"], f"is not that of Pyodide {pyodide.VERSION}"),
        (["--games", "empty"], "has no games"),
        (["--port", "99999"], "not a port"),
    ],
)
def test_bad_input_gets_one_message(package, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(package)
    monkeypatch.setenv("PATH", "")
    (package / "empty").mkdir()
    (package / "package/pyodide.mjs").write_bytes(b"wrong")
    (package / "cut.tgz").write_bytes((package / "pyodide.tgz").read_bytes()[:60])
    assert cli.main(["web", *arguments, "--out", "site"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert not (package / "site").exists()


def test_a_rule_file_s_mistake_is_named_before_the_site_goes_out(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(pyodide, "files", lambda source: {})
    monkeypatch.setattr(site_module, "build", lambda runtime, games: {})
    monkeypatch.setattr(site_module, "write", lambda files, folder: None)
    (tmp_path / "Mine.txt").write_text("columns: 7\ndeal: 8 rounds")
    assert cli.main(["web", "--out", str(tmp_path / "site"), "--games", str(tmp_path)]) == 0
    assert f"Mine will not open. {tmp_path / 'Mine.txt'}, line 2:" in capsys.readouterr().err


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert cli.main(["web", "--port", str(port)]) == 2
    assert f"cannot serve on port {port}" in capsys.readouterr().err


SERVE = """import signal, sys, webbrowser
from pocket_patience.commands import cli, web
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
web._build = lambda args: {"index.html": b"the page"}
webbrowser.open = lambda address: print(address, flush=True)
sys.exit(cli.main(["web", "--port", "0"]))"""


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_it_serves_on_loopback_opens_a_browser_and_stops_when_asked():
    get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with subprocess.Popen([sys.executable, "-Pc", SERVE], stdout=subprocess.PIPE, text=True) as web:
        try:
            said, opened = web.stdout.readline(), web.stdout.readline().strip()
            assert opened.startswith("http://127.0.0.1:")
            assert opened in said
            assert get(opened + "?game=golf").read() == b"the page"
            with pytest.raises(urllib.error.HTTPError, match="404"):
                get(opened + "pyproject.toml")
        finally:
            web.send_signal(signal.SIGINT)
    assert web.returncode == 0
