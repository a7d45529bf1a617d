import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordahead
from wordahead.languages.detection import (
    LANGUAGES,
    LONGEST_AFFIX,
    clues,
    handicap,
    is_native,
    stop_words,
    votes,
    votes_by_frequency,
)
from wordahead.languages.frequencies import TABLE, grades
from wordahead.languages.registry import language_of
from wordahead.text.tokens import fold, is_word, tokenize


def leaders(text):
    """The languages with the most votes."""
    totals = Counter()
    for word in filter(is_word, tokenize(text)):
        for index, weight in votes(fold(word)):
            totals[LANGUAGES[index]] += weight
    best = max(totals.values(), default=0)
    return [language for language, total in totals.items() if total == pytest.approx(best)]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "The"),
        ("en", "I think"),
        ("en", "Thank you"),
        ("en", "Sincerely"),
        ("de", "Wir gehen heute"),
        ("de", "Sehr geehrte"),
        ("de", "Größere Änderungen"),
        ("fi", "Kiitos"),
        ("fi", "Asun Helsingissä"),
        ("fi", "Hallitus päätti"),
        ("fi", "Kokouksessa sovittiin"),
        ("ru", "Мы"),
        ("ru", "Большое спасибо"),
        ("ru", "Нажмите кнопку, чтобы"),
    ],
)
def test_a_few_words_are_enough(language, text):
    assert leaders(text) == [language]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("fr", "Nous allons au marché demain"),
        ("es", "Mañana vamos al mercado con los niños"),
        ("it", "Domani andiamo al mercato con gli amici"),
        ("pt", "Amanhã vamos ao mercado com você"),
        ("nl", "Wij gaan morgen naar de markt"),
        ("sv", "Jag går till torget och köper bröd"),
        ("da", "Jeg går på torvet og køber brød"),
        ("da", "Jeg vet ikke hva hun mener"),
        ("pl", "Jutro idziemy na targ, żeby kupić chleb"),
        ("cs", "Zítra půjdeme na trh, protože není chléb"),
        ("tr", "Yarın pazara gidiyoruz"),
        ("et", "Homme läheme turule, sest leib on otsas"),
        ("hu", "Holnap megyünk a piacra, mert nincs kenyér"),
        ("ro", "Mâine mergem la piață pentru pâine"),
        ("hr", "Sutra ćemo na tržnicu jer nema kruha"),
        ("id", "Besok kami akan pergi ke pasar"),
        ("vi", "Ngày mai tôi sẽ đi chợ"),
        ("uk", "Завтра ми підемо на ринок"),
        ("bg", "Утре ще отидем на пазара"),
        ("other", "Αύριο θα πάμε στην αγορά"),
        ("other", "明天我们用 git 提交"),
        ("other", "कल हम बाज़ार जाएंगे"),
    ],
)
def test_a_sentence_tells_its_language(language, text):
    assert leaders(text) == [language]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Charles de Gaulle flew to Los Angeles"),
        ("en", "José García and Zoë at the café"),
        ("en", "Smith et al. measured α, β and γ"),
        ("en", "Set x, y, z, e, o and w"),
        ("en", "The word хлеб means bread"),
        ("de", "Das Open Source Team von Rio de Janeiro"),
        ("de", "Siehe z. B. Anlage A"),
        ("fi", "EU päätti, että A saa jäädä"),
        ("ru", "Выполните git rebase main и git push"),
    ],
)
def test_names_loans_and_single_letters_do_not_change_the_language(language, text):
    assert leaders(text) == [language]


def test_a_shared_word_votes_for_each_of_its_languages():
    assert {"en", "de", "nl"} <= set(leaders("in"))
    assert {"ru", "uk", "bg"} == set(leaders("молоко"))


def test_a_function_word_of_one_language_weighs_one():
    assert votes("the") == ((LANGUAGES.index("en"), 1.0),)


@pytest.mark.parametrize("token", ["", ",", "-", "x", "β", "<number>", "zorblax"])
def test_what_gives_no_clue_has_no_vote(token):
    assert votes(token) == ()


@given(st.text(max_size=12))
def test_any_text_gives_each_language_one_positive_vote_at_most(word):
    assert len(dict(votes(word))) == len(votes(word))
    assert all(0 <= index < len(LANGUAGES) and weight > 0 for index, weight in votes(word))


def test_every_clue_can_match():
    assert [clue for clue in clues().votes if clue != fold(clue)] == []
    assert [clue for clue in clues().votes if "-" in clue and len(clue) > LONGEST_AFFIX + 1] == []


def test_stop_words_are_a_languages_own_function_words():
    assert {"the", "of", "don't"} <= stop_words("en")
    assert not {"water", "de", "-ing"} & stop_words("en")
    assert "että" in stop_words("fi")
    assert stop_words("tlh") == frozenset()


@pytest.mark.parametrize(
    ("language", "native", "foreign"),
    [
        ("en", "don't", "größe"),
        ("en", "café", "хлеб"),
        ("de", "Größe", "łódź"),
        ("fi", "pöytä", "größe"),
        ("ru", "ёлка", "git"),
        ("ru", "объект", "її"),
    ],
)
def test_a_native_word_has_only_the_languages_letters(language, native, foreign):
    assert is_native(native, language)
    assert not is_native(foreign, language)
    assert is_native(foreign, "tlh")


def test_a_language_without_a_model_needs_the_most_votes():
    english, german, czech = map(language_of, ["en", "de", "cs"])
    assert german.model_path.is_file()
    assert czech.model_path is None
    assert handicap(english) == 0 < handicap(german) < handicap(czech)


def test_one_file_adds_a_language(tmp_path):
    package = Path(wordahead.__file__).parent
    shutil.copytree(package, tmp_path / "wordahead", ignore=shutil.ignore_patterns("*.msgpack"))
    (tmp_path / "wordahead/languages/facts/tlh.toml").write_text("""
        tie_order = 50
        detection.function_words = "nuqneh"
        tokens.abbreviations = "qap"
        secrets.labels = "pegh_mu"
        offensive.only_here = "petaq*"
    """)
    program = """
from wordahead.filters.offensive import is_offensive
from wordahead.languages.detection import LANGUAGES, votes
from wordahead.text.formats import PLAIN
from wordahead.text.tokens import tokenize
print(LANGUAGES[votes("nuqneh")[0][0]], is_offensive("petaqpu", "tlh"))
print(*tokenize(PLAIN.read("Qap. pegh-mu: zorblatt", None)[0]))
"""
    output = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert output.splitlines() == ["tlh True", "Qap <.> pegh - mu : <code>"]


def test_every_line_of_the_frequency_table_can_be_found():
    lines = TABLE.read_text(encoding="utf-8").splitlines()
    assert lines == sorted(lines)
    for word, *entries in map(str.split, [*lines[::97], lines[-1]]):
        assert [f"{code}{grade}" for code, grade in grades(word).items()] == entries


@given(st.text(max_size=12))
def test_any_text_has_votes_by_frequency(word):
    assert all(0 <= index < len(LANGUAGES) and v > 0 for index, v in votes_by_frequency(word))


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("L’été d'Anne", "<l’> été <d'> Anne"),
        ("qu'est-ce, dell'anno", "<qu'> est - ce , <dell'> anno"),
        ("aujourd'hui c'mon s'more o'er ma'am it's", "aujourd'hui c'mon s'more o'er ma'am it's"),
    ],
)
def test_an_elision_is_a_mark_before_its_word(text, tokens):
    assert tokenize(text) == tokens.split()
