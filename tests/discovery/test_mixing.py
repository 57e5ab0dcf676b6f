import numpy as np
import pytest
from attrs import evolve

import sutura
from sutura.arrays import run_bounds


def test_each_work_keeps_its_words_and_their_order(works, mixture):
    whole = sutura.load_text(works)
    mixed = np.array(mixture.text.layers["form"].strings())
    for label, work in enumerate(whole.works[:2]):
        own = whole.layers["form"].strings(work.start, work.stop)
        assert mixed[mixture.truth.word_labels == label].tolist() == own


def test_only_the_last_run_may_exceed_the_limit(works):
    mixture = sutura.mix(works, ["worka", "workb", "workc"], max_run=3)
    lengths = np.diff(run_bounds(mixture.truth.word_labels[mixture.text.citation.bounds[:-1]]))
    assert set(lengths[:-1]) == {1, 2, 3}
    assert len(lengths) == mixture.runs


def test_either_work_may_come_first(works):
    text = sutura.load_text(works)
    mixtures = [sutura.mix(text, ["worka", "workb"], seed=seed) for seed in range(8)]
    assert {mixture.truth.word_labels[0] for mixture in mixtures} == {0, 1}


def test_the_file_depends_on_the_mixed_words_alone(tmp_path):
    """The same words give the same bytes, whichever works they came from."""
    gospel = sutura.load_text("sblgnt")
    first = sutura.mix(gospel, ["Jude", "Phlm"], max_run=5)
    # Mixing the first verse with the rest, if it is dealt first, changes only the division.
    refs = ["1", f"2-{len(first.text.citation)}"]
    remixed = (sutura.mix(first.text, refs, seed=seed) for seed in range(20))
    again = next(mixture for mixture in remixed if mixture.truth.word_labels[0] == 0)
    one, other = (
        m.write(tmp_path / n)[0].read_text("utf-8") for m, n in [(first, "a"), (again, "b")]
    )
    assert one == other
    assert "Jude" not in one and "Phlm" not in one
    assert len(first.text.works) == 1
    for column in first.text.layers.values():
        known = column.codes[column.codes >= 0]
        assert list(dict.fromkeys(known.tolist())) == list(range(len(column.values)))


def test_no_sentence_or_link_reaches_across_verses():
    text = sutura.load_text("sblgnt")
    chained = evolve(text, heads=np.full(len(text), -1))
    mixed = sutura.mix(chained, ["Jude", "Phlm"], max_run=5).text
    starts = mixed.citation.bounds
    assert set(starts) <= set(mixed.sentences)
    assert np.flatnonzero(mixed.heads == 0).tolist() == starts[:-1].tolist()


def test_the_command_writes_a_text_and_its_truth(cli, tmp_path):
    command = "mix", "sblgnt", "Jude", "2Pet 1-2", "--max-run", 4, "-o", tmp_path, "--json"
    written = cli(*command).json
    truth = sutura.load_hypothesis(written["truth"])
    assert written["text"] == str(tmp_path / "mixed.xml")
    assert truth.labels == ("Jude", "2Pet 1-2")
    assert truth.text.language == "grc" and "inflection" in truth.text.layers
    assert written["units"] == 25 + 21 + 22 and (truth.word_labels >= 0).all()
    assert not truth.discovered

    (tmp_path / "mixed.xml").unlink()
    assert "--overwrite" in cli(*command).err
    assert not (tmp_path / "mixed.xml").exists()


@pytest.mark.parametrize(
    ("refs", "message"),
    [(["Jude"], "at least two"), (["Mark", "Mark 3"], "overlap"), (["Mark", "Mork"], "Mork")],
)
def test_bad_passages_are_refused(cli, tmp_path, refs, message):
    run = cli("mix", "sblgnt", *refs, "-o", tmp_path)
    assert run.status == 2 and message in run.err
    assert not list(tmp_path.iterdir())


def test_files_to_mix_are_answered_with_the_right_command(cli, works, tmp_path):
    run = cli("mix", works / "worka.txt", works / "workb.txt", "-o", tmp_path)
    assert run.status == 2 and "sutura mix FOLDER worka workb" in " ".join(run.err.split())
