"""Keeping "a" and "an" right: a word that needs the other one is not offered."""

from wordahead.languages.registry import language_of
from wordahead.predict.context import Context
from wordahead.text.casing import position_after
from wordahead.text.token_ids import UNKNOWN_ID

# As log odds. The model's bigrams overrule the first letter, as in "an hour" and "a one-off".
_WEIGHT_OF_FIRST_LETTER = 4.0
_SURELY_WRONG = -2.5


class Article:
    """The article before the cursor, in a language where it depends on the next sound."""

    def __init__(self, context: Context, written: str, other: str) -> None:
        self._model, self._facts = context.model, language_of(context.model.language).articles
        self._wants_vowel = written == self._facts.before_vowel
        self._written, self._other = map(context.model.vocabulary.id_of, (written, other))

    def rules_out(self, word: str, model_id: int) -> bool:
        """`word` is spelled as it would be offered."""
        odds = 0.0
        if model_id != UNKNOWN_ID:
            odds += self._model.ngrams.log_probability([self._written], model_id)
            odds -= self._model.ngrams.log_probability([self._other], model_id)
        # In "an MRI" the letters are spoken by name.
        if word[0].lower() not in self._facts.doubtful_letters and word[1:] == word[1:].lower():
            is_vowel = word[0].lower() in self._facts.vowel_letters
            odds += _WEIGHT_OF_FIRST_LETTER * (1 if is_vowel == self._wants_vowel else -1)
        return odds < _SURELY_WRONG


def article_before(context: Context) -> Article | None:
    facts = language_of(context.model.language).articles
    *earlier, last = context.last_tokens
    articles, written = {facts.before_vowel, facts.before_consonant}, last.lower()
    if written not in articles:
        return None
    if last != written and not position_after(earlier).starts_sentence:  # A letter: "plan A".
        return None
    (other,) = articles - {written}
    return Article(context, written, other)
