import pytest
from seen import passages, words

from sutura.errors import SuturaError

SAMPLE = """# sent_id = 1
1 “ “ PUNCT _ _ 4 punct _ SpaceAfter=No
2-3 Armaque _ _ _ _ _ _ _ _
2 Arma arma NOUN _ Case=Acc 4 obj _ _
3 que que CCONJ _ _ 2 cc _ _
4 cano cano VERB _ Person=1 0 root _ SpaceAfter=No
4.1 cano cano VERB _ _ _ _ 4:conj _
5 , , PUNCT _ _ 4 punct _ _
6 ego ego PRON _ Case=Nom 5 nsubj _ _

1 vale valeo VERB _ Mood=Imp 0 root _ _
""".replace(" ", "\t")


def test_each_printed_word_counts_once_and_keeps_its_place_in_the_tree(read):
    text = read(SAMPLE, "a.conllu")
    assert passages(text) == {"1": "Armaque cano ego", "2": "vale"}
    assert text.wording(0, 3) == "Armaque cano, ego"
    assert words(text, "lemma") == ["arma", "cano", "ego", "valeo"]
    assert words(text, "clitics") == ["-que", None, None, None]
    assert words(text, "relation") == ["obj", "root", "nsubj", "root"]
    assert list(text.heads) == [1, 0, -1, 0]
    assert list(text.sentences) == [0, 3, 4]


def test_a_treebanks_name_gives_its_language(read):
    assert read(SAMPLE, "la_sample-ud-test.conllu").language == "la"


def test_a_file_without_heads_has_no_trees(read):
    assert read("1\tvale\tvaleo\tVERB\t_\t_\t_\t_\t_\t_", "a.conllu").heads is None


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("6\tego\t", "6 ego ", "line 9: .*tabs"),
        ("\n\n", "\n", "line 10: .*blank line"),
        ("5\tnsubj", "9\tnsubj", "line 9: .*out of the sentence"),
        ("5\tnsubj", "6\tnsubj", "line 9: .*circle"),
        ("5\tnsubj", "x\tnsubj", "line 9: The head"),
        ("2-3", "2-9", "line 3: This range"),
    ],
)
def test_faults_are_named_with_their_line(read, old, new, message):
    with pytest.raises(SuturaError, match=message):
        read(SAMPLE.replace(old, new), "a.conllu")
