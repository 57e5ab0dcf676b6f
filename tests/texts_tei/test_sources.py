import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from sutura.errors import SuturaError
from sutura.texts_tei import sources

FILE, COMMIT, CONTENT = "owner/repo/a text.txt", "c0ffee", b"words"


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The file that a loopback server offers in GitHub's place."""
    file = tmp_path / "site/owner/repo" / COMMIT / "a text.txt"
    file.parent.mkdir(parents=True)
    file.write_bytes(CONTENT)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        pin = sources.Pin(COMMIT, hashlib.sha256(CONTENT).hexdigest())
        monkeypatch.setattr(sources, "pins", lambda: {FILE: pin})
        monkeypatch.setattr(sources, "_HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("SUTURA_CACHE", str(tmp_path / "cache"))
        monkeypatch.delenv("SUTURA_MIRROR", raising=False)
        yield file
        server.shutdown()


def test_a_file_is_downloaded_once(served):
    assert sources.fetch(FILE).read_bytes() == CONTENT
    served.unlink()
    assert sources.fetch(FILE).read_bytes() == CONTENT


def test_a_damaged_download_is_fetched_again(served):
    sources.fetch(FILE).write_bytes(b"worms")
    assert sources.fetch(FILE).read_bytes() == CONTENT


def test_a_wrong_download_is_refused_and_not_kept(served, tmp_path):
    served.write_bytes(b"worms")
    with pytest.raises(SuturaError, match="checksum"):
        sources.fetch(FILE)
    assert not list((tmp_path / "cache").rglob("*.txt"))


def test_a_failed_download_says_what_to_put_where(served):
    served.unlink()
    with pytest.raises(SuturaError, match=rf"archive/{COMMIT}.zip .* \$SUTURA_MIRROR/{FILE}"):
        sources.fetch(FILE)


@pytest.mark.usefixtures("served")
def test_a_mirror_is_verified_and_never_falls_back_on_the_network(tmp_path, monkeypatch):
    monkeypatch.setenv("SUTURA_MIRROR", str(tmp_path / "mirror"))
    with pytest.raises(SuturaError, match="lacks this file"):
        sources.fetch(FILE)
    copy = tmp_path / "mirror" / FILE
    copy.parent.mkdir(parents=True)
    copy.write_bytes(b"worms")
    with pytest.raises(SuturaError, match="checksum"):
        sources.fetch(FILE)
    copy.write_bytes(CONTENT)
    assert sources.fetch(FILE) == copy
