from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.writing import Writer, accepted, finish, learned, suggested
from wordahead.learned.document import Document
from wordahead.learned.memory import USES, Memory
from wordahead.learned.phrases import WORD_BITS, context_keys
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.predict.ghost import ghost_text
from wordahead.predict.listing import list_suggestions
from wordahead.text.formats import PLAIN
from wordahead.text.tokens import BREAK, fold, is_word, tokenize

FILLER = "Nothing much happened on that day, and we all went home early.\n\n" * 300


@pytest.mark.parametrize(
    ("earlier", "marked", "expected"),
    [
        ("We saw a tidal marsh. Birds love a tidal marsh.", "Go to the tidal m‸", "marsh"),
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


@pytest.mark.parametrize("distance", ["", FILLER], ids=["near", "far"])
def test_a_mended_typo_is_forgotten(distance):
    writer = Writer()
    document = writer.open(f"I left becuase of it.\n\n{distance}")
    writer.type(document, "I came bec")
    assert "becuase" in writer.offered(document, limit=50)
    writer.engine.edit(document, 7, 14, "because")
    assert "becuase" not in writer.offered(document, limit=50)


def test_two_uses_of_a_phrase_are_enough_to_list_its_next_word():
    text = "We saw a tidal marsh. Birds love a tidal marsh.\n\nGo to the tidal "
    assert "marsh" in suggested(text)


@pytest.mark.parametrize("distance", ["", FILLER], ids=["near", "far"])
def test_one_use_is_enough_to_be_listed(distance):
    assert "Quillwort" in suggested(f"Quillwort grows here.\n\n{distance}Qui")


@pytest.mark.parametrize(
    ("elsewhere", "is_offered"),
    [
        ("For the router we use zorblatt these days.", False),
        ("Router\n\nZorblatt\n", False),
        ("The router takes: Zorblatt.", False),
        ("We use zorblatt here, and zorblatt there.", True),
        ("We met Zorblatt there.", True),
        ("Zorblatt came too.", True),
    ],
)
def test_a_strange_word_used_once_stays_in_its_document(elsewhere, is_offered):
    writer = Writer()
    writer.open(elsewhere)
    texts = ["we use zor", "For the router we use ", "we use zorbk"]
    offered = [word for text in texts for word in writer.offered(writer.open(text), limit=500)]
    assert ("zorblatt" in map(str.lower, offered)) == is_offered


def test_a_strange_word_is_offered_anywhere_in_its_own_document():
    assert "zorblatt" in suggested(f"We use zorblatt here.\n\n{FILLER}We use zor")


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
    writer.engine.close(closed)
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
    assert "Quillwort" not in suggested("I like Quillwort a lot. Ask Quil", learn=False)


def test_asking_changes_nothing_that_was_learned():
    writer = Writer(ghost_confidence=0.01)
    document = writer.open(f"We saw a tidal marsh.\n\n{FILLER}Thank you for the ")
    query = writer.engine.query(document, len(document.buffer))
    [memory] = writer.engine.workspace.memories_for(document)
    before = memory.version, memory.phrases.queued, memory.tallies.sum()
    answers = [(list_suggestions(query, 5, True), ghost_text(query, 0.01)) for _ in range(2)]
    assert all(answers[0])
    assert answers[0] == answers[1]
    assert (memory.version, memory.phrases.queued, memory.tallies.sum()) == before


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
    writer = Writer()
    document = writer.open(text, "markdown")
    for place, removed, inserted, then in edits:
        start = round(place * len(text))
        end = min(start + removed, len(text))
        text = text[:start] + inserted + text[end:]
        writer.engine.edit(document, start, end, inserted)
        if then == 1:
            writer.offered(document, start)
        elif then == 2:
            next(document.catch_up(), None)
    document.stop_writing()
    finish(document.catch_up())

    [memory] = writer.engine.workspace.memories_for(document)
    fresh, fresh_memory = (
        Document(text, document.format, memory.vocabulary),
        Memory(memory.vocabulary),
    )
    fresh.number = document.number
    fresh.teach(fresh_memory)
    finish(fresh.catch_up())
    assert learned(memory) == learned(fresh_memory)


def test_a_large_memory_counts_exactly():
    random, memory = np.random.default_rng(0), Memory(WriterVocabulary())
    words = np.array(["ant", "bee", "cat", "dog", "eel", "fox", ".", "\n\n"])
    texts = [" ".join(random.choice(words, size)) for size in (90_000, 200, 30_000)]
    for key, text in enumerate(texts):
        finish(memory.learn(key, text, PLAIN))
    memory.forget(2)
    finish(memory.settle())

    tokens = [fold(t) for text in texts[:2] for t in [BREAK, *tokenize(text.replace("\n\n", "\n"))]]
    following = zip(tokens, tokens[1:], tokens[2:], strict=False)
    expected = Counter(t[2] for t in following if t[:2] == ("bee", "cat") and is_word(t[2]))
    context = context_keys(memory.vocabulary.encode("ant bee cat"))[:, -1]
    memory.apply_small_changes()
    found = memory.phrases.followers(context)
    longest = found.keys >> WORD_BITS == context[-1] >> WORD_BITS
    names = [memory.vocabulary.tokens[key % 2**WORD_BITS] for key in found.keys[longest].tolist()]
    assert dict(zip(names, found.values[longest].tolist(), strict=True)) == expected
    assert memory.tallies[memory.vocabulary.ids["fox"], USES] == tokens.count("fox")
