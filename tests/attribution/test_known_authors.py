import pytest

import sutura

pytestmark = pytest.mark.corpus


@pytest.fixture
def judge(tmp_path):
    def verdicts(text, labels, questioned):
        lines = [f"texts = ['{text}']"]
        lines += [f"labels.{name}.spans = '{spans}'" for name, spans in labels.items()]
        lines += [f"questioned.'{spans}' = '{spans}'" for spans in questioned]
        (tmp_path / "h.toml").write_text("\n".join(lines))
        return {finding.verdict for finding in sutura.attribute(tmp_path / "h.toml").questioned}

    return verdicts


def test_the_federalist():
    result = sutura.attribute("federalist/authors")
    verdicts = {int(finding.name): finding.verdict for finding in result.questioned}
    disputed = [verdicts[number] for number in (*range(49, 59), 62, 63)]
    assert disputed.count("Madison") >= 11
    assert "Hamilton" not in disputed
    assert {verdicts[number] for number in (2, 3, 4, 5, 64)} == {"none"}
    assert len(result.validation.works) == 65
    assert result.validation.closest >= 63


def test_galatians_is_closest_to_paul_and_first_john_to_john():
    closest = {work.name: work.closest for work in sutura.attribute("nt/hebrews").validation.works}
    assert (closest["Gal"], closest["1John"]) == ("Paul", "John")


def test_an_outsider_is_not_named_for_leaning_towards_one_of_two_unlike_candidates():
    result = sutura.attribute("mormon/control")
    assert sum(finding.verdict == finding.closest for finding in result.questioned) <= 1


def test_a_short_list_of_few_works_does_not_name_outsiders(judge):
    labels = {
        "Paul": "Rom; 1 Cor; 2 Cor; Gal; Phil; 1 Thess",
        "Luke": "Luke; Acts",
        "John": "John; 1 John",
    }
    outsiders = ["Matt", "Mark", "Jas", "1 Pet", "2 Pet", "Jude"]
    assert judge("sblgnt", labels, outsiders) <= {"none", "undecided"}


def test_one_known_work_does_not_turn_away_its_authors_others(judge):
    labels = {"Paul": "Rom", "Luke": "Acts", "John": "John"}
    assert "none" not in judge("sblgnt", labels, ["1 Cor", "1 Thess", "Luke", "1 John"])
    labels = {"Caesar": "BG 1-7", "Spanish": "BHisp", "African": "BAfr"}
    assert "none" not in judge("caesar", labels, ["BC", "BC 1", "BC 3"])


def test_papers_by_two_men_get_neither_a_name_nor_none(judge):
    labels = {"Hamilton": "Fed 6-9; 11-13; 15-17; 21-36", "Madison": "Fed 10; 14; 37-44"}
    mixtures = ["Fed 45-48; 65-70", "Fed 45-48; 65-74", "Fed 2; 3; 45-48"]
    assert judge("federalist", labels, mixtures) == {"undecided"}


def test_among_four_single_works_a_stranger_is_still_none(judge):
    labels = {"Matthew": "Matt", "Mark": "Mark", "John": "John", "Seer": "Rev"}
    assert judge("sblgnt", labels, ["Rom", "Heb", "Eph"]) == {"none"}
