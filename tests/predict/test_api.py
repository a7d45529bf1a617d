import io
import json

import pytest

from wordahead import Wordahead, WordaheadError
from wordahead.cli import main


def test_suggestions_come_best_first_with_probabilities():
    suggestions = Wordahead().predict("Thank you very ", n=3)
    probabilities = [suggestion.probability for suggestion in suggestions]
    assert suggestions[0].word == "much"
    assert probabilities == sorted(probabilities, reverse=True)
    assert 0.5 < sum(probabilities) <= 1


def test_one_call_leaves_nothing_to_the_next():
    used, text = Wordahead(), "Have you met Qui"
    used.predict("Have you seen Quillwort yet? " * 50)
    assert used.predict(text) == Wordahead().predict(text)


def test_a_language_can_be_pinned():
    assert Wordahead(language="de").predict("Entschu")[0].word.startswith("Entschuld")


@pytest.mark.parametrize("arguments", [{"language": "tlh"}, {"format": "cobol"}, {"model": "nope"}])
def test_bad_arguments_are_named(arguments):
    with pytest.raises(WordaheadError, match=next(iter(arguments.values()))):
        Wordahead(**arguments)


def test_the_command_prints_a_word_a_line(capsys):
    assert main(["predict", "Thank you very ", "-n", "2"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert (len(lines), lines[0]) == (2, "much")


def test_a_programming_language_as_the_format_gives_words_in_comments_alone(capsys):
    predictor = Wordahead(format="python")
    assert predictor.predict("x = 1  # Thank you very ")[0].word == "much"
    assert predictor.predict("x = 'Thank you very ") == []
    assert main(["predict", "--format", "rust", "-n", "1", "/// Thank you\n/// very "]) == 0
    assert capsys.readouterr().out == "much\n"


def test_the_command_reads_stdin_and_prints_json(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"Thank you very ")))
    assert main(["predict", "-", "--json"]) == 0
    first = json.loads(capsys.readouterr().out)[0]
    assert first["word"] == "much"
    assert 0.5 < first["probability"] <= 1


def test_the_command_honours_the_block_list(capsys):
    main(["block", "much"])
    capsys.readouterr()
    main(["predict", "Thank you very "])
    assert "much" not in capsys.readouterr().out.split()
