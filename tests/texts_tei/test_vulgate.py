import pytest

from sutura.texts_tei import vulgate

MARKED_UP = (
    "1:1 <Prologus>Hæc prius scripsi. [<Aleph>Ecce villa/ Beth-horon :/\r\n"
    "1:2 <Sponsa>quis venit ?] Nemo (ut puto)\\\r\n"
)


def test_markup_is_left_out_and_counted(tmp_path):
    (tmp_path / "marked").write_bytes(MARKED_UP.encode("cp1252"))
    (tmp_path / "plain").write_bytes("1:1 Cœna.\r\n".encode("cp1252"))
    text = vulgate.build(lambda path: tmp_path / ("marked" if "/Gn." in path else "plain"))
    assert text.wording(0, 9) == "Ecce villa Beth-horon : quis venit ? Nemo (ut puto) Cœna."
    assert text.left_out == {"prologue": 3, "head": 1, "speaker": 1}
    assert text.citation.paths[:3] == (("Gen", "1", "1"), ("Gen", "1", "2"), ("Exod", "1", "1"))
    assert text.sentences[:4].tolist() == [0, 5, 8, 9]


@pytest.mark.corpus
def test_the_whole_bible(mirror):
    text = vulgate.build(lambda path: mirror / path)
    books = [work.name for work in text.works]
    assert (len(books), len(text.citation), text.versification) == (73, 35_809, "vul")
    assert books[8:12] == ["1Sam", "2Sam", "1Kgs", "2Kgs"]
    assert books[44:47] == ["1Macc", "2Macc", "Matt"]
    assert text.layers["norm"][text.works[books.index("Sir")].start] == "omnis"
    assert all(form.replace("-", "").isalpha() for form in text.layers["form"].values)
