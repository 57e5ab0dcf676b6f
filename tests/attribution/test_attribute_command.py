import re
import shlex

import pytest
from attrs import evolve
from lxml import html

import sutura
from sutura.reports.wording.attribute import ahead, reliability


@pytest.fixture(scope="module")
def file(invented, tmp_path_factory):
    folder = tmp_path_factory.mktemp("authors")
    stems = [f"text{n}" for n in range(len(invented.text.works))]
    for stem, work in zip(stems, invented.text.works, strict=True):
        words = invented.text.layers["form"].strings(work.start, work.stop)
        (folder / f"{stem}.txt").write_text(" ".join(words))
    lines = ["format = 1", f"texts = {[f'{stem}.txt' for stem in stems]}"]
    for n, label in enumerate("ABC"):
        lines += [f"[labels.{label}]", f"spans = {stems[8 * n : 8 * n + 8]}"]
    lines += ["[questioned]", f'"[red]own" = "{stems[24]}"', f'other = "{stems[26]}"']
    (folder / "authors.toml").write_text("\n".join(lines))
    return folder / "authors.toml"


def test_json_has_the_verdicts_and_a_command_that_repeats_them(cli, file):
    first = cli("attribute", file, "--learner", "svm", "--size", 500, "--json").json
    assert [(row["verdict"], row["name"]) for row in first["questioned"]] == [
        ("A", "[red]own"),
        ("none", "other"),
    ]
    assert {"name", "label", "closest", "verdict"} <= first["validation"]["works"][0].keys()
    assert cli(*shlex.split(first["provenance"]["command"])[1:], "--json").json == first


def test_the_terminal_and_the_report(cli, file, tmp_path):
    run = cli("attribute", file, "--report", tmp_path / "a.html", "--figures", tmp_path)
    assert " ".join(run.out.split()).startswith(
        "Of 2 questioned passages, set against these 3 candidates, 1 is written most like A and 1 "
        "is like none"
    )
    assert "cannot tell an author from a pupil or an imitator" in " ".join(run.out.split())
    assert "[red]own" in run.out and "other is like none of the candidates" in run.out
    assert "held out whole" in (tmp_path / "a.html").read_text("utf-8")
    assert (tmp_path / "attribute-candidate-1.pdf").exists()
    assert cli("attribute", file, "--report", tmp_path / "a.html").status == 2


@pytest.mark.parametrize("command", ["attribute", "test"])
def test_without_trees_the_message_says_how_to_get_them(cli, file, command):
    run = cli(command, file, "--learner", "pcfg")
    assert run.status == 2
    assert "CoNLL-U" in run.err


def test_users_words_stay_text_in_the_report(invented, tmp_path):
    trap = "<img src=x>$x^$"
    questioned = {f"{trap}{n}": spans for n, spans in enumerate(invented.questioned.values())}
    hostile = evolve(invented, labels=(trap, "_B", "שם"), questioned=questioned, title=trap)
    page = html.parse(sutura.write_report(sutura.attribute(hostile), tmp_path / "report.html"))
    assert not page.xpath("//img[@src='x']")
    assert page.xpath("string(//table)").count(trap) >= 4


def test_a_lone_candidate_has_a_report_that_says_what_to_add(invent):
    assert "add candidates of the same" in sutura.attribute(invent([(0, 2000)] * 8))._repr_html_()


def test_a_copy_of_a_known_work_is_not_named(cli, file):
    file.with_name("copy.txt").write_text(file.with_name("text0.txt").read_text())
    lines = file.read_text().replace("texts = [", "texts = ['copy.txt', ")
    (other := file.with_name("copy.toml")).write_text(f'{lines}\ncopy = "copy"')
    own, _, copy = cli("attribute", other, "--json").json["questioned"]
    assert (own["verdict"], copy["verdict"], copy["reason"]) == ("A", "undecided", "copy")


def test_a_run_of_like_stretches_is_cited_as_one_range(attribution):
    page = html.fromstring(attribution._repr_html_())
    rows = page.xpath("//table[contains(., 'Stretches')]//tr[contains(., 'by C')]")
    cited = [re.fullmatch(r"\w+ (\d+)–(\d+)", row[1].text_content()) for row in rows]
    assert len(cited) < 6 and sum(int(run[2]) - int(run[1]) + 1 for run in cited) == 600


def test_one_answer_does_not_stand_for_another_name_without_saying_so(invent):
    asked = {f"text {n}": (n % 2 * 2, 4000) for n in range(8)}
    page = html.fromstring(sutura.attribute(invent(questioned=asked))._repr_html_())
    assert "goes for text 1 (with C), text 2, text 3 (with C)" in page.text_content()


def test_strangers_are_not_counted_where_none_could_have_been_named(attribution):
    first = attribution.questioned[0]
    assert "off the list" in reliability(first)
    assert "off the list" not in reliability(evolve(first, rivals=("B",)))


def test_a_tie_is_not_called_a_lead(attribution):
    first = attribution.questioned[0]
    assert "is ahead of" in ahead(first) and "are level" in ahead(evolve(first, margin=0.03))
