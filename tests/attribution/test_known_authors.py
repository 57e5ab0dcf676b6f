import pytest

import sutura

pytestmark = pytest.mark.corpus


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
