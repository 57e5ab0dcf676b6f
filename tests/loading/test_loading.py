import os
import signal
import subprocess
import sys

import pytest
from seen import everything, words

from sutura.errors import SuturaError
from sutura.loading import convert, load_text, load_texts, user_files

PARSED = "1\tcats\t{lemma}\tNOUN\t_\tNumber=Plur\t0\troot\t_\t_\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Write these files into a folder, and use an empty cache."""
    monkeypatch.setenv("SUTURA_CACHE", str(tmp_path / "cache"))

    def write(files):
        (tmp_path / "letters").mkdir(exist_ok=True)
        for name, content in files.items():
            (tmp_path / "letters" / name).write_text(content, encoding="utf-8")
        return tmp_path / "letters"

    return write


def test_a_folder_has_a_work_per_file_in_natural_order(folder):
    files = {"ep10.txt": "c d", "Ep2.txt": "b", "ep1.TXT": "a", ".x.txt": "x", "h.toml": "x"}
    text = load_text(folder(files))
    assert [work.name for work in text.works] == ["ep1", "Ep2", "ep10"]
    assert (text.name, words(text), list(text.sentences)) == ("letters", [*"abcd"], [0, 1, 2, 4])


def test_a_converted_folder_keeps_its_works(folder, tmp_path):
    convert(folder({"a.txt": "one", "b.txt": "two"}), tmp_path / "all.xml")
    assert [work.name for work in load_text(tmp_path / "all.xml").works] == ["a", "b"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "holds no"),
        ({"a.txt": "x", "a.conllu": PARSED}, "both have a work called 'a'"),
        ({"a.txt": "x", "b.docx": "x"}, r"b\.docx: .*plain text"),
        ({"a.txt": "x", "en_b-ud-test.conllu": PARSED}, "share a language"),
    ],
)
def test_texts_that_cannot_be_joined_are_refused(folder, files, message):
    with pytest.raises(SuturaError, match=message):
        load_text(folder(files))


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(SuturaError, match="Did you mean 'vulgate'"):
        load_text("vulgata")


def test_texts_of_different_annotators_are_all_annotated_again(folder):
    files = folder({"a.conllu": PARSED.format(lemma="mine"), "b.txt": "dogs"})
    text = load_texts([files / "a.conllu", files / "b.txt"], language="en")
    assert words(text, "lemma") == ["cat", "dog"]
    assert text.annotator == load_text(files / "b.txt", language="en").annotator
    assert set(load_text(files).layers) == {"form", "after", "norm"}


def test_the_files_of_a_treebank_keep_their_trees_though_one_has_a_gap(folder):
    files = {"a.conllu": PARSED.format(lemma="mine"), "b.conllu": PARSED.format(lemma="_")}
    files["b.conllu"] += "\n" + files["a.conllu"]
    text = load_text(folder(files), language="en")
    assert (words(text, "lemma"), list(text.heads)) == (["mine", "cat", "mine"], [0, 0, 0])


def test_an_annotator_that_is_asked_for_replaces_the_files_analysis(folder):
    files = folder({"a.conllu": PARSED.format(lemma="mine")})
    text = load_text(files, language="en", annotator="simplemma")
    assert (words(text, "lemma"), text.heads) == (["cat"], None)


def test_the_cache_follows_content_name_and_language(folder):
    files = folder({"a.txt": "Ejus", "b.txt": "Ejus"})
    assert words(load_text(files / "a.txt"), "norm") == ["ejus"]
    assert load_text(files / "b.txt").works[0].name == "b"
    assert load_text(files / "a.txt", language="osc").language == "osc"
    assert words(load_text(folder({"a.txt": "Eius"}) / "a.txt")) == ["Eius"]


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b.replace(b"one", b"two")]
)
def test_a_damaged_cache_file_is_rebuilt(folder, tmp_path, damage):
    file = folder({"a.txt": "one word"}) / "a.txt"
    sound = everything(load_text(file))
    (stored,) = (tmp_path / "cache").rglob("*.npz")
    stored.write_bytes(damage(stored.read_bytes()))
    assert everything(load_text(file)) == sound


def test_a_file_past_the_limit_is_refused_unread(folder):
    file = folder({"a.txt": ""}) / "a.txt"
    os.truncate(file, (user_files.MOST_MEGABYTES + 1) * 10**6)
    with pytest.raises(SuturaError, match="at most 200 MB"):
        load_text(file)


# A catalogue text of two words, whose builder logs each run and may be killed while it is stored.
BUILD = """
import os, signal, sys, time
from sutura.formats.running import RunningText
from sutura.loading import catalogue, texts_cache
from sutura.texts_tei import Entry

class Small(Entry):
    def build(self, source):
        print("built", flush=True)
        time.sleep(0.5)
        running = RunningText()
        running.passage(("A",), ("book",), "two words")
        return running.build(**self.about())

def killed(text, draft):
    draft.write_bytes(b"half")
    os.kill(os.getpid(), signal.SIGKILL)

if "killed" in sys.argv:
    texts_cache.store = killed
print(len(catalogue.load_entry(Small("small", "Small", "und", "", ""), None)))
print(*{"lxml", "pooch"} & set(sys.modules), file=sys.stderr, end="")
"""


def start(*arguments):
    command = [sys.executable, "-c", BUILD, *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@pytest.mark.usefixtures("folder")
def test_after_a_killed_build_two_runs_at_once_build_once_and_a_third_parses_nothing():
    interrupted = start("killed")
    interrupted.communicate()
    assert interrupted.returncode == -signal.SIGKILL
    runs = [start(), start()]
    assert sorted(run.communicate()[0] for run in runs) == ["2\n", "built\n2\n"]
    assert start().communicate() == ("2\n", "")
