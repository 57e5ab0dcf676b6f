import pytest

from sutura.analyses.attribute.namesakes import Namesakes
from sutura.known_authors.rivals import shipped_rivals


@pytest.mark.parametrize(
    ("language", "label", "found"),
    [
        ("en", "Charles Dickens", {"Dickens"}),
        ("en", "charlotte bronte", {"Charlotte Brontë"}),
        ("grc", "Oppian", {"Oppian"}),
        ("grc", "Dionysius", {"Dionysius of Halicarnassus"}),
        ("grc", "2 Maccabees", {"2 Maccabees"}),
        ("grc", "John Chrysostom", set()),
        ("grc", "P", set()),
        ("grc", "1", set()),
    ],
)
def test_a_label_is_the_reference_author_of_that_name_alone(invented, language, label, found):
    assert Namesakes(invented.text, shipped_rivals(language)).called(label) == found
