"""What an open source file teaches, and how much of it a key has us read."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.writing import Writer, accepted, finish, learned
from wordahead.learned.document import Document
from wordahead.learned.memory import Memory
from wordahead.text.formats import format_for

FUNCTION = '''def step_{0}(items):
    """Walks over the items, and gives the sum of those that count."""
    # The first of them is left out.
    return sum(item.size * {0} for item in items[1:] if item.kind != "empty")


'''
LONG_FILE = "".join(map(FUNCTION.format, range(600)))


class CountingFormat:
    """Python, with a count of the characters that it is given."""

    is_source = True

    def __init__(self):
        self.characters, self._python = 0, format_for("python")

    def read(self, text, state):
        self.characters += len(text)
        return self._python.read(text, state)

    def skip(self, text, state):
        self.characters += len(text)
        return self._python.skip(text, state)


def test_a_word_is_taken_within_a_docstring():
    [first, *_] = accepted('def f():\n    """Thank you\n    very m‸"""\n    pass', "python")
    assert first == 'def f():\n    """Thank you\n    very much"""\n    pass'


@pytest.mark.parametrize(
    ("line", "teaches"),
    [
        ("# We met Quillwort there.", True),
        ('def f():\n    """We met Quillwort there."""', True),
        ("x = 'We met Quillwort there.'", False),
        ("met(Quillwort)", False),
        ("# met(Quillwort)", False),
        ("# noqa: We met Quillwort there.", False),
        ('def f():\n    """\n    >>> f()\n    We met Quillwort there.\n    """', False),
    ],
)
def test_only_the_prose_teaches(line, teaches):
    writer = Writer()
    document = writer.open(f"{line}\n\n" * 20 + "# We met Quill", "python")
    assert ("Quillwort" in writer.offered(document)) == teaches


@pytest.mark.parametrize("learn", [True, False])
def test_the_end_of_a_long_file_is_silent_until_the_background_has_reached_it(learn):
    writer, source = Writer(learn=learn), CountingFormat()
    document = writer.engine.open(LONG_FILE + "# Thank you very ", source)
    assert writer.offered(document) == []
    assert source.characters < len(LONG_FILE) / 10
    writer.engine.catch_up()
    assert writer.offered(document)[0] == "much"


@pytest.mark.parametrize("keys", ["# Thank you very much", "x = f(1)", '"""One'])
@pytest.mark.parametrize("offset", [0, len(LONG_FILE)])
def test_no_key_and_no_step_reads_much_of_a_long_file(keys, offset):
    writer, source = Writer(), CountingFormat()
    engine = writer.engine
    document = engine.open(LONG_FILE, source)
    engine.catch_up()

    def little_is_read_by(action, *arguments):
        source.characters = 0
        result = action(*arguments)
        assert source.characters < len(LONG_FILE) / 5
        return result

    for place, key in enumerate(keys, offset):
        engine.edit(document, place, place, key)
        little_is_read_by(writer.offered, document, place + 1)
    little_is_read_by(writer.offered, document)
    while little_is_read_by(engine.step):
        pass


def test_a_line_too_long_to_read_spoils_nothing_after_it():
    writer = Writer()
    long_line = "x = '" + 'a """ b ' * 1000 + "'\n"
    assert writer.offered(writer.open(f"{long_line}# Thank you very ", "python"))[0] == "much"
    assert writer.offered(writer.open(long_line[:-2] + "# Thank you very ", "python")) == []


PIECES = st.sampled_from([
    "tidal marsh ", "\n", "\n\n", "\r\n", "\r", "    ", "# ", "// ", "/*", "*/", '"""', "'", "`",
    "def f():\n", "a: |\n", "<<A\n", "\nA\n", "```\n", ">>> ", "password:\n", "x = f(1)\n" * 30,
    "# the quick brown fox\n" * 12, "// jumps over the dog\n" * 120, "Long words go on. " * 130,
])  # fmt: skip
TEXTS = st.lists(PIECES, max_size=12).map("".join)
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.sampled_from([0, 0, 1, 5, 300]), TEXTS, st.integers(0, 3)),
    max_size=6,
)


@pytest.mark.parametrize("language", ["python", "typescript", "rust", "shellscript", "yaml"])
@settings(max_examples=30)
@given(text=TEXTS, edits=EDITS)
def test_any_edits_leave_the_state_of_a_fresh_open(language, text, edits):
    writer = Writer()
    document = writer.open(text, language)
    for place, removed, inserted, then in edits:
        start = round(place * len(text))
        end = min(start + removed, len(text))
        text = text[:start] + inserted + text[end:]
        writer.engine.edit(document, start, end, inserted)
        if then == 1:
            writer.offered(document, start)
        elif then == 2:
            writer.engine.step()
    document.stop_writing()
    finish(document.catch_up())

    [memory] = writer.engine.workspace.memories_for(document)
    fresh = Document(text, document.format, memory.vocabulary)
    fresh.number = document.number
    fresh.teach(fresh_memory := Memory(memory.vocabulary))
    finish(fresh.catch_up())
    assert learned(memory) == learned(fresh_memory)
    offsets = range(0, len(text), len(text) // 20 + 1)
    assert list(map(document.is_prose_at, offsets)) == list(map(fresh.is_prose_at, offsets))
