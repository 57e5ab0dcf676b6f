import pytest

from sutura.hypothesis import load_hypothesis


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder. Its wars.xml has 8 books of 12 chapters of 3 words."""
    chapters = "".join(
        f'<div type="chapter" n="{n}"><p>one two three</p></div>' for n in range(1, 13)
    )
    books = "".join(f'<div type="book" n="{n}">{chapters}</div>' for n in range(1, 9))
    (tmp_path / "wars.xml").write_text(
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{books}</body></text></TEI>'
    )
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def load(folder):
    def load(source, name="theory.toml", **options):
        (folder / name).write_text(source, encoding="utf-8", newline="")
        return load_hypothesis(name, **options)

    return load
