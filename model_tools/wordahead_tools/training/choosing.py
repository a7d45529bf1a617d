"""The second stage: which tokens the model knows, and how it spells them."""

from collections.abc import Iterator

import numpy as np

from wordahead.arrays import Floats, Ints, grown
from wordahead.languages.detection import LANGUAGES, is_native, votes
from wordahead.languages.registry import language_of
from wordahead.model.vocabulary import Vocabulary, in_model_order
from wordahead.text.token_ids import UNKNOWN_ID
from wordahead.text.tokens import fold, is_word, tokenize
from wordahead_tools.training.collecting import Corpus
from wordahead_tools.training.options import Options

_BUDGET_FOR_EACH_WORD, _BUDGET_WITHOUT_NGRAMS = 30, 16
_LISTED_CASE = 0.5  # The list's spelling of a word counts as this many uses in mid-sentence.
_LOAN_WORD_SHARE = 1e-6
_LISTED = 0.65  # Spelling alone never votes this strongly.


def choose_vocabulary(corpus: Corpus, listed: Floats, options: Options) -> tuple[Vocabulary, Ints]:
    """The vocabulary, and the id in it of each of the corpus's spellings.

    `listed` has their shares of the word-frequency list.
    """
    token_table = corpus.token_table
    excluded = set(map(fold, options.excluded_words))
    wanted = (word for text in options.extra_words for word in tokenize(text))
    extras = [token_table.number(word) for word in wanted if fold(word) not in excluded]
    word_of = _with_slips_mended(corpus, options)
    uses, mid_sentence, after_name = grown(corpus.uses, len(word_of))[: len(word_of)].T
    listed = np.pad(listed, (0, len(word_of) - len(listed)))
    listed_words = np.bincount(word_of, listed, len(word_of))
    totals = _totals(corpus, np.bincount(word_of, uses, len(word_of)), listed_words, options)
    chosen = {*_best_tokens(corpus, totals, excluded, options), *word_of[extras].tolist()}
    tokens = in_model_order({token_table.tokens[number] for number in chosen})
    ids = np.full(len(word_of), UNKNOWN_ID, np.int32)
    ids[[token_table.ids[token] for token in tokens]] = np.arange(len(tokens))
    ids = ids.take(word_of)

    # A sentence's first word says little about case, but it is all we have of some words.
    evidence = mid_sentence + 0.001 * uses
    evidence[extras] += 0.5
    evidence += _LISTED_CASE * listed / np.maximum(listed_words.take(word_of), 1e-300)
    evidence[word_of != token_table.word[: len(word_of)]] = 0
    capitals = token_table.has_capital[: len(ids)] & (ids != UNKNOWN_ID)

    def capital_share(amounts: Floats, prior: Floats | float, prior_weight: float) -> Floats:
        with_capitals = np.bincount(ids, amounts * capitals, len(tokens)) + prior * prior_weight
        return with_capitals / (np.bincount(ids, amounts, len(tokens)) + prior_weight)

    usually = capital_share(evidence, 0, 0.002)
    shares = np.array([usually, capital_share(after_name, usually, 1)]).T
    return Vocabulary.build(tokens, shares, _odd_shapes(corpus, evidence * capitals)), ids


def _totals(corpus: Corpus, in_text: Floats, listed: Floats, options: Options) -> Floats:
    """How much speaks for each word. The list vouches for a word that few sources use."""
    is_word = corpus.token_table.is_word[: len(in_text)]
    odds = options.frequency_share / (1 - options.frequency_share)
    totals: Floats = in_text + listed * odds * (in_text[is_word].sum() or 1)
    if options.min_sources > 1:
        is_too_narrow = grown(corpus.sources, len(totals))[: len(totals), 0] < options.min_sources
        totals[is_too_narrow & is_word & (listed == 0)] = 0
    return totals


def _with_slips_mended(corpus: Corpus, options: Options) -> Ints:
    """The word that each spelling counts as: "dont" counts as "don't"."""
    token_table = corpus.token_table
    contractions = language_of(options.language).spelling.contractions if options.clean else ""
    slips = {word.replace("'", ""): word for word in contractions.split()}
    mended = {
        token_table.ids[slip]: token_table.number(right)
        for slip, right in slips.items()
        if slip in token_table.ids
    }
    token_table.describe_new_tokens()
    meant = np.arange(len(token_table))
    meant[list(mended)] = list(mended.values())
    return meant.take(token_table.word[: len(token_table)])


def _best_tokens(
    corpus: Corpus, totals: Floats, excluded: set[str], options: Options
) -> Iterator[int]:
    """The commonest, up to the size or the coverage asked for."""
    token_table = corpus.token_table
    budget = _BUDGET_FOR_EACH_WORD if corpus.blocks else _BUDGET_WITHOUT_NGRAMS
    room = min(options.vocabulary, max(options.max_size // budget, 10))
    all_words = totals[token_table.is_word[: len(totals)]].sum()
    uncovered = options.coverage * all_words * (1 + 1e-9)
    # Ties go to the shorter word, which is less often debris, and then by spelling.
    used = sorted(totals.nonzero()[0].tolist(), key=token_table.tokens.__getitem__)
    used.sort(key=lambda number: (-totals.item(number), len(token_table.tokens[number])))
    for number in used:
        token, count = token_table.tokens[number], totals.item(number)
        if not is_word(token):
            yield number
        elif room > 0 and uncovered > 0:
            is_rare = options.clean and count < _LOAN_WORD_SHARE * all_words
            if token in excluded or (is_rare and _is_foreign(token, options.language)):
                continue
            room, uncovered = room - 1, uncovered - count
            yield number


def _is_foreign(word: str, language: str) -> bool:
    """In other letters, or listed as a common word of other languages only."""
    listed_in = {LANGUAGES[number] for number, weight in votes(word) if weight > _LISTED}
    elsewhere = language in LANGUAGES and listed_in and language not in listed_in
    return bool(elsewhere and word.isascii()) or not is_native(word, language)


def _odd_shapes(corpus: Corpus, capitals: Floats) -> dict[str, str]:
    """Each word's commonest spelling with capitals, where that is not just a first one."""
    token_table = corpus.token_table
    spellings = [(capitals.item(n), token_table.tokens[n]) for n in capitals.nonzero()[0].tolist()]
    commonest = {fold(spelling): spelling.replace("’", "'") for _, spelling in sorted(spellings)}
    return {word: shape for word, shape in commonest.items() if shape != word.capitalize()}
