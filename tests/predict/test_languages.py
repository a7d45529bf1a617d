import weakref
from unittest.mock import patch

import pytest

from support.training import train
from support.writing import Writer, accepted, suggested
from wordahead.api import Wordahead
from wordahead.engine import Engine
from wordahead.errors import WordaheadError
from wordahead.filters.offensive import is_offensive, is_sensitive
from wordahead.model.catalog import DATA
from wordahead.model.model import Model
from wordahead.settings import Settings

GERMAN = "Wir gehen heute nach Hause, weil es schon spät ist und die Kinder müde sind."
ENGLISH = "We are going home today, because it is late and the children are tired."
RUSSIAN = "Мы сегодня идём домой, потому что уже поздно и дети устали."
DUTCH = "We gaan in de winter over water naar het land, want dat is wat we willen."


def language_at(marked, **settings):
    before, _, after = marked.partition("‸")
    writer = Writer(**settings)
    query = writer.engine.query(writer.open(before + after), len(before))
    return query.evidence.context.model.language


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Muchas gracias por la informac", "información"),
        ("Vivo con mi familia en barcel", "Barcelona"),
        ("Je vous remercie beauc", "beaucoup"),
        ("Je pense à ma soeu", "sœur"),
        ("Questo è molto import", "importante"),
        ("Não sei se você tamb", "também"),
        ("Dat weet ik natuur", "natuurlijk"),
        ("Bardzo ci dziek", "dziękuję"),
        ("Jag tycker att det är myck", "mycket"),
        ("Це дуже важливо для здоро", "здоров'я"),
    ],
)
def test_the_word_frequency_models_complete_words_unaided(text, word):
    assert word in suggested(text)


@pytest.mark.parametrize(
    ("language", "debris"),
    [
        ("es", "the and with tambien despues http"),
        ("fr", "the and with etre qu meme"),
        ("it", "the and with perchè piu"),
        ("pt", "the and with nao voce"),
        ("nl", "the and with"),
        ("pl", "the with sie juz"),
        ("sv", "the with"),
        ("uk", "the что это"),
    ],
)
def test_those_models_hold_no_english_and_no_misspellings(language, debris):
    tokens = Model.load(DATA / f"{language}.msgpack").vocabulary.tokens
    assert set(debris.split()).isdisjoint(tokens)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("", "en"),
        ("Necesitamos ", "es"),
        ("Aujourd'hui ", "fr"),
        ("Oczywiście ", "pl"),
        ("Дякую ", "uk"),
        ("Grü", "de"),
        ("Dzię", "pl"),
        ("Yesterday I met Mü", "en"),
        ("Zítra půjdeme na trh, protože ", "cs"),
        ("Homme läheme turule, sest ma ei ole ", "et"),
        ("Demà anirem al mercat amb els ", "other"),
        ("Los Angeles ", "en"),
        ("They saw Ursula von der Leyen in Rio de Janeiro ", "en"),
        (f"{DUTCH}\n\n", "nl"),
    ],
)
def test_a_word_or_two_choose_the_language(text, language):
    assert language_at(text) == language


@pytest.mark.parametrize("enter", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize(
    ("earlier", "line", "language"),
    [
        (GERMAN, "Я не знаю, что ", "ru"),
        (GERMAN, "Я", "ru"),
        (GERMAN, "The ", "en"),
        (GERMAN, "", "de"),
        (RUSSIAN, "Th", "en"),
        (RUSSIAN, "Wir haben ", "de"),
        (ENGLISH, "Nous avons ", "fr"),
        ("Milk and bread for the children", "Dziękuję ", "pl"),
        (ENGLISH, "de Gaulle ", "en"),
        (ENGLISH, "Mü", "en"),
        (ENGLISH, "Los Angeles ", "en"),
        (f"{GERMAN} {GERMAN}\nThank you for that.", "", "en"),
    ],
)
def test_one_enter_is_enough_to_change_language(earlier, enter, line, language):
    assert language_at(earlier + enter + line) == language


def test_the_rest_of_the_line_counts_for_more_than_the_next_line():
    assert language_at(f"‸ and the rest of it\n{GERMAN}") == "en"
    assert language_at(f"‸\n{GERMAN}") == "de"


@pytest.mark.parametrize("elided", ["l'", "L’", "d'", "qu’"])
def test_a_word_is_completed_after_an_elision(elided):
    taught = "Une écriture claire est une écriture qui dure. "
    assert accepted(f"{taught}{elided}écr‸")[0] == f"{taught}{elided}écriture"


def test_a_word_is_learned_from_behind_an_elision():
    assert "azurétie" in suggested("Il parle de l'azurétie, et nous avons une azur")
    assert "dell'azzurrezia" in suggested("Non c'è un'azzurrezia che sia più bella dell'azzurr")


def test_only_a_vowel_follows_an_elision():
    words = suggested("Nous avons parlé de la ville et de l'")
    assert len(words) == 5
    assert all(word[:2] == "l'" and word[2].lower() in "aàeéêiouyh" for word in words)


@pytest.mark.parametrize("text", ["She said 'that is all'", "We have bought Dell’"])
def test_nothing_is_glued_to_what_only_another_language_elides(text):
    assert suggested(text) == []


@pytest.mark.parametrize("text", ["Nous avons vu Mme. ", "Jag vill ha frukt, t.ex. "])
def test_an_abbreviation_starts_no_sentence(text):
    writer = Writer()
    query = writer.engine.query(writer.open(text), len(text))
    assert not query.evidence.context.position.starts_sentence


@pytest.mark.parametrize(
    "label",
    [
        "Mi contraseña del wifi es",
        "Le mot de passe est",
        "La password è",
        "A senha é",
        "Het wachtwoord is",
        "Moje hasło to",
        "Lösenordet är",
        "Пароль від пошти:",
    ],
)
def test_a_secret_is_not_learned_in_any_language(label):
    assert "zorblatt" in suggested("Notes zorblatt\n\nzorb")
    assert "zorblatt" not in suggested(f"{label} zorblatt\n\nzorb")


@pytest.mark.parametrize(
    ("language", "offensive", "sensitive", "ordinary"),
    [
        ("es", "puta gilipollas joder maricones", "sexo", "disputa cálculo pollo negro"),
        ("fr", "putain enculés merde pédé", "viol", "député calcul violon sein retard"),
        ("it", "cazzo stronzate froci", "sesso", "inculcare stronzio scopo"),
        ("pt", "caralho puta foder viado", "sexo", "deputado mofo enviado"),
        ("nl", "kut klootzakken hoeren", "seks", "hoera keuken"),
        ("pl", "kurwa chuja spierdalaj", "seksu", "cechuje zakochuje sukces"),
        ("sv", "fitta knullar jävla", "porr", "slut foder fick"),
        ("uk", "підарас гівно їбати", "секс", "суцільний рахує"),
        ("de", "arschloch", "vergewaltigung", "analyse kurwürde sechs"),
        ("fi", "vittu", "seksiä", "seksuaalivähemmistö"),
        ("ru", "хуй", "секса", "голова дурно"),
    ],
)
def test_each_language_has_its_unwanted_words(language, offensive, sensitive, ordinary):
    assert all(is_offensive(word, language) for word in offensive.split())
    assert is_sensitive(sensitive, language)
    for word in ordinary.split():
        assert not (is_offensive(word, language) or is_sensitive(word, language))


def test_a_model_is_loaded_only_once_its_language_is_written():
    with patch.object(Model, "load", wraps=Model.load) as load:
        predictor = Wordahead()
        predictor.predict(ENGLISH + " ")
        predictor.predict("Muchas gracias por ")
    assert [call.args[0].stem for call in load.call_args_list] == ["en", "es"]


def own_model(folder, language, name="own.msgpack"):
    train(folder, ["zorblat zorblatten"], f"--language={language}", "--no-clean", name=name)
    return folder / name


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Wir gehen heute"),
        ("cs", "Zítra půjdeme na trh, protože"),
        ("nb", "Jeg vet ikke hva"),
        ("el", "Αύριο θα πάμε"),
    ],
)
def test_an_own_model_serves_its_language_and_the_bundled_ones_the_rest(tmp_path, language, text):
    models = (own_model(tmp_path, language),)
    assert language_at(f"{text} ", models=models) == language
    assert "zorblat" in map(str.lower, suggested(f"{text} ", models=models))
    assert suggested("Thank you very ", models=models)[0] == "much"
    assert language_at("Thank you ", models=models, languages=(language,)) == language


def test_the_model_setting_serves_every_language(tmp_path):
    assert language_at(RUSSIAN + " ", model=own_model(tmp_path, "de")) == "de"


def test_two_models_for_one_language_are_refused(tmp_path):
    first, second = (own_model(tmp_path, "de", name) for name in ("a.msgpack", "b.msgpack"))
    with pytest.raises(WordaheadError, match=r"a\.msgpack and .*b\.msgpack"):
        Writer(models=(first, second))
    with pytest.raises(WordaheadError, match="serves every language"):
        Writer(model=first, models=(second,))


def test_a_model_that_is_no_longer_used_is_let_go():
    writer = Writer()
    engine = writer.engine = Engine(Settings())  # With a catalog of its own.
    german, english = (writer.open(f"{text} ") for text in (GERMAN, ENGLISH))
    model = weakref.ref(engine.query(german, len(german.buffer)).evidence.context.model)
    for is_kept in (True, False):
        writer.type(english, f" {ENGLISH}" * 4)
        assert (model() is not None) == is_kept
    assert engine.query(german, len(german.buffer)).evidence.context.model.language == "de"
