import numpy as np
from plain_texts import text_of

from sutura.features import FEATURES
from sutura.segments import Segments

TEXT = text_of("Hope, they say; hope, yes", "en")


def counted(name, text, *sets):
    table = FEATURES[name].measure(text, Segments.of([np.array(words) for words in sets]))
    return [{table.items[n]: c for n, c in enumerate(row) if c} for row in table.values.toarray()]


def test_capitals_are_kept_and_a_mark_counts_with_the_word_before_it():
    assert counted("tokens", TEXT, [0, 1], [2, 3, 4]) == [
        {"Hope": 1, ",": 1, "they": 1},
        {"say": 1, ";": 1, "hope": 1, ",": 1, "yes": 1},
    ]


def test_no_bigram_crosses_a_seam_or_leaves_its_segment():
    assert counted("token-2grams", TEXT, [0, 2, 3], [4]) == [
        {"Hope ,": 1, "say ;": 1, "; hope": 1, "hope ,": 1},
        {},
    ]


def test_the_bigrams_of_single_words_add_up_to_those_of_the_passage():
    assert FEATURES["token-2grams"].adds_up(TEXT)


def test_the_printers_choice_of_dashes_and_quotation_marks_makes_no_difference():
    printings = ['so -- he said, "don\'t!" Go on', "so — he said, ‘don’t!’ Go on"]
    plain, curly = (counted("token-2grams", text_of(own, "en"), range(6))[0] for own in printings)
    assert plain == curly
    assert {"so —", '! "', '" Go'} <= plain.keys()
