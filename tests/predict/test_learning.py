from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.writing import Writer, accepted, finish, suggested
from wordahead.learned.memory import USES
from wordahead.learned.phrases import WORD_BITS, context_keys
from wordahead.text.formats import PLAIN
from wordahead.text.tokens import BREAK, fold, is_word, tokenize

FILLER = "Nothing much happened on that day, and we all went home early.\n\n" * 300


@pytest.mark.parametrize(
    ("earlier", "marked", "expected"),
    [
        ("We saw a tidal marsh. Birds love a tidal marsh.", "Go to the tidal ‸", "marsh"),
        ("I like Quillwort a lot.", "Ask Quil‸", "Quillwort"),
        ("It is a long-lived bird.", "A long-l‸", "long-lived"),
        ("We use ZorbDB here.", "Install zor‸", "ZorbDB"),
        ("We met Zanthippe there.", "I told Zantih‸", "Zanthippe"),
    ],
)
@pytest.mark.parametrize("where", ["just before", "long before", "after", "another buffer"])
def test_the_writers_words_come_first(earlier, marked, expected, where):
    writer = Writer()
    if where == "another buffer":
        writer.open(earlier)
    text = {
        "just before": f"{earlier} {marked}",
        "long before": f"{earlier}\n\n{FILLER}{marked}",
        "after": f"{marked}\n\n{earlier}",
        "another buffer": marked,
    }[where]
    before, after = text.split("‸")
    assert writer.offered(writer.open(before + after), len(before))[0] == expected


@pytest.mark.parametrize("distance", ["", FILLER])
def test_a_mended_typo_is_forgotten(distance):
    writer = Writer()
    document = writer.open(f"I left becuase of it.\n\n{distance}")
    writer.type(document, "I came bec")
    assert "becuase" in writer.offered(document, limit=50)
    document.replace(7, 14, "because")
    assert "becuase" not in writer.offered(document, limit=50)


@pytest.mark.parametrize("distance", ["", FILLER])
def test_one_use_is_enough_to_be_listed(distance):
    assert "Quillwort" in suggested(f"Quillwort grows here.\n\n{distance}Qui")


def test_half_typed_words_are_not_learned():
    writer = Writer()
    writer.type(writer.open(), "A Quillwort grows. A Quixo")
    offered = writer.offered(writer.open("Qui"), limit=50)
    assert "Quillwort" in offered
    assert not {"Quillwo", "Quillwor", "Quixo"} & set(offered)


def test_a_closed_buffer_is_forgotten():
    writer = Writer()
    closed, other = writer.open("The Quillwort grows. " * 9000), writer.open("The Quil")
    assert writer.offered(other)[0] == "Quillwort"
    closed.teach(None)
    assert "Quillwort" not in writer.offered(other, limit=50)


@pytest.mark.parametrize(
    "secret",
    [
        "password: zorblat horse battery",
        "Password - zorblat",
        "Password\tzorblat",
        "| Password | zorblat |",
        "My password is zorblat.",
        'The password is "big zorblat" now.',
        "Use Zorblat7-Otter now.",
        "Use Otter7-Zorblat now.",
        "Key zorblatXqWeRtYuIoPaSdF here.",
        "Key zorblat_live_4f9a here.",
        "See https://example.org/zorblat now.",
        "```\nzorblat\n```",
    ],
)
def test_secrets_and_code_are_not_learned(secret):
    texts = accepted(f"{secret}\n\nthe zor‸", "markdown")
    assert not any("zorblat" in text.removeprefix(secret).lower() for text in texts)


def test_nothing_is_learned_when_learning_is_off():
    writer = Writer()
    writer.predictor.learn = False
    document = writer.open("I like Quillwort a lot. Ask Quil")
    assert "Quillwort" not in [
        s.word for s in writer.predictor.complete(document, 32, [], 50).suggestions
    ]


def learned(writer):
    """All counts, in a form that does not depend on when they were merged."""
    finish(writer.memory.settle())
    phrases, counts = writer.memory.phrases, Counter()
    phrases.followers(np.zeros(2, np.int64))
    for table in (*phrases._shards, phrases._recent):
        counts.update(dict(zip(table.keys.tolist(), table.values.tolist(), strict=True)))
    tallies = writer.memory.tallies
    by_token = {n: tallies[n].tolist() for n in tallies.any(axis=1).nonzero()[0].tolist()}
    return {key: count for key, count in counts.items() if count}, by_token, writer.memory.words


PIECES = st.sampled_from([
    "tidal ", "Marsh", "it’s ", "a", ". ", "\n", "\n\n", "\r\n", "\r", "```\n", "`", "- ", "    ",
    "$$", "<!--", "-->", "---\n", "the quick brown fox " * 12,
    "Long words go on. " * 130, "x" * 2100,
])  # fmt: skip
TEXTS = st.lists(PIECES, max_size=12).map("".join)
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.sampled_from([0, 0, 1, 5, 300]), TEXTS, st.integers(0, 3)),
    max_size=8,
)


@settings(max_examples=150)
@given(TEXTS, EDITS)
def test_after_any_edits_a_document_teaches_what_a_fresh_one_does(text, edits):
    edited, fresh = Writer(), Writer()
    fresh.lexicon = fresh.memory.lexicon = edited.lexicon
    document = edited.open(text, "markdown")
    for place, removed, inserted, then in edits:
        start = round(place * len(text))
        end = min(start + removed, len(text))
        text = text[:start] + inserted + text[end:]
        document.replace(start, end, inserted)
        if then == 1:
            edited.offered(document, start)
        elif then == 2:
            next(document.catch_up(), None)
    edited.memory.collect(except_from=None)
    finish(document.catch_up())

    fresh.open(text, "markdown")
    assert learned(edited) == learned(fresh)


def test_a_large_memory_counts_exactly():
    random, writer = np.random.default_rng(0), Writer()
    words = np.array(["ant", "bee", "cat", "dog", "eel", "fox", ".", "\n\n"])
    texts = [" ".join(random.choice(words, size)) for size in (90_000, 200, 30_000)]
    for key, text in enumerate(texts):
        finish(writer.memory.learn(key, text, PLAIN))
    writer.memory.forget(2)
    finish(writer.memory.settle())

    tokens = [fold(t) for text in texts[:2] for t in [BREAK, *tokenize(text.replace("\n\n", "\n"))]]
    following = zip(tokens, tokens[1:], tokens[2:], strict=False)
    expected = Counter(t[2] for t in following if t[:2] == ("bee", "cat") and is_word(t[2]))
    context = context_keys(writer.lexicon.encode("ant bee cat"))[:, -1]
    found = writer.memory.phrases.followers(context)
    longest = found.keys >> WORD_BITS == context[-1] >> WORD_BITS
    names = [writer.lexicon.tokens[key % 2**WORD_BITS] for key in found.keys[longest].tolist()]
    assert dict(zip(names, found.values[longest].tolist(), strict=True)) == expected
    assert writer.memory.tallies[writer.lexicon.ids["fox"], USES] == tokens.count("fox")
