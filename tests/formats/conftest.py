import pytest

from sutura.loading import load_text


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("SUTURA_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def read(tmp_path):
    """Load a file of this content."""

    def load(content, name="sample.txt", **options):
        file = tmp_path / name
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_text(file, **options)

    return load


@pytest.fixture
def tei(read):
    """Load a TEI file with this body."""

    def load(body, header="", before="", after="", **options):
        return read(
            '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>'
            f"<title>A sample</title></titleStmt></fileDesc>{header}</teiHeader>"
            f"<text>{before}<body>{body}</body>{after}</text></TEI>",
            "sample.xml",
            **options,
        )

    return load
