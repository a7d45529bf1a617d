import pytest

from support.writing import accepted
from wordahead.settings import Settings

USUAL = Settings().ghost_confidence


def ghost(marked, confidence=USUAL):
    return accepted(marked, "markdown", ghost=True, ghost_confidence=confidence)


def test_a_likely_word_is_shown():
    assert ghost("Thank you very ‸")[0].startswith("Thank you very much")


def test_a_finished_word_leads_on_to_the_next():
    assert ghost("Thank you very‸")[0].startswith("Thank you very much")


def test_a_doubtful_word_is_shown_only_on_request():
    assert ghost("Yesterday I saw a ‸") == []
    assert len(ghost("Yesterday I saw a ‸", confidence=0.001)) == 1


def test_a_phrase_needs_all_its_words_to_be_likely():
    habit = "We walked to the Quillwort tidal marsh reserve again. " * 5
    assert "tidal marsh" in ghost(habit + "Go to the Quillwort ti‸")[0].removeprefix(habit)
    assert ghost("It was a beautif‸") == ["It was a beautiful"]


def test_no_phrase_runs_into_the_text_that_follows():
    assert ghost("Thank you ver‸ much.") == []


@pytest.mark.parametrize(
    "marked",
    ["- tea\n- ‸", "- tea\r- ‸", "1. ‸", "- [ ] ‸", "> 2) [x] ‸", "- Thank you very\n  ‸", "‸"],
)
def test_tab_is_left_alone_where_it_indents(marked):
    assert ghost(marked, confidence=0.001) == []


def test_a_number_that_starts_a_line_is_no_marker():
    assert ghost("It took about\n20 ‸", confidence=0.001)


def test_typed_letters_are_never_changed():
    assert accepted("I will recie‸")[0] == "I will receive"
    assert ghost("I will recie‸", 0.001) == []
    assert accepted("I live in new yo‸")[0] == "I live in new York"
    assert "I live in new York" not in ghost("I live in new yo‸", 0.001)


SENTENCE = "The committee will review your application, and reply within ten working days"


def test_a_sentence_that_the_writer_has_used_twice_runs_on():
    earlier = f"{SENTENCE}.\n\nHello.\n\n{SENTENCE}.\n\nSo much for that.\n\n"
    assert ghost(earlier + "The committee will review yo‸") == [earlier + SENTENCE]
