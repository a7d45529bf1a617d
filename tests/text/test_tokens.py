import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordahead.text.token_ids import TokenIds
from wordahead.text.tokens import fold, is_word, tokenize


@pytest.mark.parametrize(
    ("prose", "tokens"),
    [
        ("Well, it's over.\nNext", "Well , it's over . <p> Next"),
        ('He said "no" (twice)!!!', "He said “ no ” ( twice ) !"),
        ("'quick' dogs' bones", "“ quick ” dogs ” bones"),
        ("a well-known fact - or--not—so... yes", "a well - known fact — or — not — so … yes"),
        ("the 6th of 1999, $4.50 or 10%", "the <ordinal> of <year> , $ <number> or <number> %"),
        ("a 10-year plan", "a <number> - year plan"),
        ("Dr. J. Doe, e.g. in the U.S.", "Dr <.> J <.> Doe , <e.g.> in the <initials>"),
        ("see https://a.org/b?c=d, www.a.org.", "see <address> , <address> ."),
        ("RT @kim: #tag kim@a.org src/main.c", "RT <address> : <address> <address> <address>"),
        ("Plum7-Otter snake_case aXbYcZdWeV", "<code> <code> <code>"),
        ("a 5-day trip, 5kg, 5-го", "a <number> - day trip , <number> , <number>"),
        ("Plum-Otter-77 xoxb-12-34-plum sk-live-plumQx", "<code> <code> <code>"),
        ("10-year-old COVID-19", "<number> - year - old COVID - <number>"),
        ("use --verbose, or main().", "use <code> , or <code> ."),
        ("GitHub iPhone NASA", "GitHub iPhone NASA"),
        ("cafe\u0301 soft\u00adware \ufeffhi", "café software hi"),
        ("नमस्ते ёлка 🌧🌧", "नमस्ते ёлка <symbol>"),
    ],
)
def test_tokens(prose, tokens):
    assert tokenize(prose) == tokens.split()


def test_folding_unifies_case_accents_and_apostrophes():
    assert fold("L’E\u0301TÉ") == "l'été"


@given(st.text(st.characters()))
def test_any_text_gives_tokens_that_can_be_stored_and_numbered(text):
    tokens, numbering = tokenize(text), TokenIds(limit=10**6)
    assert [numbering.tokens[number] for number in numbering.encode(text)] == tokens
    for token in tokens:
        assert token.encode().split() == [token.encode()]
        assert is_word(fold(token)) == is_word(token)
        assert not (is_word(token) and any(map(str.isdigit, token)))
