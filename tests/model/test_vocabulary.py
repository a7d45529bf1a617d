"""A vocabulary finds in its packed tokens what a plain sorted list would."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wordahead.model.vocabulary import Vocabulary, in_model_order
from wordahead.text.token_ids import UNKNOWN_ID

words = st.text("abäя", min_size=1, max_size=4)
marks = st.text(".,—", min_size=1, max_size=3)


@given(st.sets(words, max_size=70), st.sets(marks, max_size=35), words)
def test_look_ups_agree_with_a_list(known, known_marks, text):
    tokens = in_model_order(known | known_marks)
    built = Vocabulary.build(tokens, np.zeros((len(tokens), 2)), {})
    vocabulary = Vocabulary.from_arrays(built.to_arrays())

    assert list(vocabulary.tokens) == tokens
    assert [vocabulary.tokens[vocabulary.id_of(token)] for token in tokens] == tokens
    assert (vocabulary.id_of(text) == UNKNOWN_ID) == (text not in known)
    start, stop = vocabulary.starting_with(text)
    assert tokens[start:stop] == sorted(word for word in known if word.startswith(text))
    assert vocabulary.first_word_from(text) == min((w for w in known if w >= text), default="")
