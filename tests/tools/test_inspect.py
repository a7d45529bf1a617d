import json
import re

import pytest

from wordahead.cli import main

ARPA = """# licence: CC0
# lines: paragraphs
\\data\\
ngram 1=4
ngram 2=1
\\1-grams:
-1 <unk>
-1 </s>
-0.7 rain
-0.2 the -0.3
\\2-grams:
-0.2 the rain
\\end\\
"""


@pytest.fixture
def model(tmp_path, capsys):
    (tmp_path / "in.arpa").write_text(ARPA)
    main(["import-arpa", str(tmp_path / "in.arpa"), "-o", str(tmp_path / "model")])
    capsys.readouterr()
    return tmp_path / "model"


def test_json_says_what_the_model_holds(model, capsys):
    assert main(["inspect", str(model), "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["language"], facts["licence"], facts["order"]) == ("en", "CC0", 2)
    assert (facts["ngrams"], facts["likeliest_words"]) == ([4, 1], ["the", "rain"])
    assert facts["bytes"]["file"] == model.stat().st_size


def test_the_table_says_the_same(model, capsys):
    assert main(["inspect", str(model)]) == 0
    table = capsys.readouterr().out
    assert re.search(r"words +2 \(the, rain.*order 2 +1\n.*imported_from +in\.arpa", table, re.S)


def test_another_kind_of_file_is_named(model, capsys):
    assert main(["inspect", str(model.with_name("in.arpa"))]) == 1
    assert "in.arpa is not a Wordahead model" in capsys.readouterr().err
