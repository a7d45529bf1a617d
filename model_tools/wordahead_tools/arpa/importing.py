"""An ARPA model as one that we can serve."""

import numpy as np

from wordahead.arrays import Flags, Floats, Ints
from wordahead.errors import WordaheadError
from wordahead.model.model import Model
from wordahead.model.ngrams import Ngrams
from wordahead_tools.arpa.merging import joint_probabilities, merge
from wordahead_tools.arpa.spellings import SENTENCE_ENDS, Spellings
from wordahead_tools.arpa.tables import Arpa, Links, Table, backed_off, complete
from wordahead_tools.corpus.language import tally, winner
from wordahead_tools.training import packing

# An n-gram whose log probability is this close to its backed-off one is not worth storing.
_NO_DIFFERENCE = 0.001
_VOTING_WORDS = 500


def from_arpa(arpa: Arpa, name: str, language: str | None = None) -> Model:
    tables, linked = _completed(arpa, name)
    ours = arpa.notes.get("lines") == "paragraphs"
    spellings = Spellings(arpa.words, sentence_ends=not ours)

    unigrams, *higher = joint_probabilities(tables[:2], linked[:2])
    pairs = tables[1].rows if higher else np.zeros((0, 2), np.int32)
    bigrams = higher[0] if higher else np.zeros(0)
    ends = [] if ours else _ends_of_lines(spellings, unigrams, pairs, bigrams)
    language = language or arpa.notes.get("language") or _language(spellings, unigrams)
    training = {"imported_from": name}
    if smoothing := arpa.notes.get("smoothing"):
        training["smoothing"] = smoothing
    return Model(
        language,
        spellings.vocabulary(_mid_sentence(spellings, unigrams, pairs, bigrams), language),
        _packed(*merge(tables, linked, spellings, ends)),
        training=training,
        licence=arpa.notes.get("licence", ""),
    )


def _completed(arpa: Arpa, name: str) -> tuple[list[Table], list[Links]]:
    tables, linked = complete(arpa.tables)
    for links in linked:
        if len(twice := np.flatnonzero(np.bincount(links.given) > 1)):
            ngram = " ".join(arpa.words[word] for word in links.rows[twice[0]])
            raise WordaheadError(f"{name}: {ngram!r} is listed twice")
    return tables, linked


def _ends_of_lines(
    spellings: Spellings, unigrams: Floats, pairs: Ints, bigrams: Floats
) -> list[int]:
    """The marks after which the model knows no more, as it was given one sentence a line."""
    count = len(spellings.tokens)
    seen = np.bincount(spellings.last, unigrams, count)
    final = np.bincount(spellings.last[pairs[:, 0]], bigrams * spellings.is_end[pairs[:, 1]], count)
    marks = [spellings.ids[mark] for mark in SENTENCE_ENDS]
    return [mark for mark in marks if final[mark] >= seen[mark] / 2]


def _mid_sentence(spellings: Spellings, unigrams: Floats, pairs: Ints, bigrams: Floats) -> Floats:
    before, word = pairs.T
    inside = np.bincount(word, bigrams * spellings.continues_sentence[before], len(unigrams))
    # If pruning left a word no bigram, its unigram has to tell, unless it is known to open lines.
    opens = np.bincount(word, spellings.is_start[before], len(unigrams))
    return np.where((inside > 0) | (opens > 0), inside, unigrams / 10)


def _language(spellings: Spellings, unigrams: Floats) -> str:
    commonest = np.argsort(-unigrams, kind="stable")[:_VOTING_WORDS]
    words = commonest[spellings.continues_sentence[commonest]]
    return winner(tally((spellings.tokens[spellings.last[word]], unigrams[word]) for word in words))


def _packed(tables: list[Table], linked: list[Links]) -> Ngrams:
    stored = [
        np.abs(table.log_probabilities - backed_off(lower, links)) > _NO_DIFFERENCE
        for lower, table, links in zip(tables, tables[1:], linked[1:], strict=False)
    ]
    levels = []
    nodes: Ints = np.zeros(1, np.int64)  # each row's place among its level's contexts
    for level, needed in enumerate(_needed_contexts(tables, linked, stored)):
        lower, table = tables[level], tables[level + 1]
        contexts = np.flatnonzero(needed)
        # Rows are sorted by their first word and then their last, which stable sorts preserve.
        parents = nodes[linked[level].suffix[contexts]]
        contexts = contexts[parents.argsort(kind="stable")]
        nodes = np.zeros(len(needed), np.int64)
        nodes[contexts] = np.arange(len(contexts))
        grams = np.flatnonzero(stored[level])
        owners = nodes[linked[level + 1].prefix[grams]]
        grams = grams[owners.argsort(kind="stable")]
        levels.append(
            (
                packing.Links(
                    np.sort(parents), lower.rows[contexts, 0], lower.log_backoffs[contexts]
                ),
                packing.Links(
                    np.sort(owners), table.rows[grams, -1], table.log_probabilities[grams]
                ),
            )
        )
    return Ngrams(tables[0].log_probabilities, packing.join([packing.pack(levels)]))


def _needed_contexts(tables: list[Table], linked: list[Links], stored: list[Flags]) -> list[Flags]:
    """Those that have followers or a backoff, and the shorter ones through which they are found."""
    needed = [np.abs(table.log_backoffs) > _NO_DIFFERENCE for table in tables[:-1]]
    for level in reversed(range(len(needed))):
        above = linked[level + 1]
        needed[level][above.prefix[stored[level]]] = True
        if level + 1 < len(needed):
            needed[level][above.suffix[needed[level + 1]]] = True
    return needed
