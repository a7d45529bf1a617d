import pytest

from wordahead.filters.offensive import is_offensive

LANGUAGES = ["en", "de", "fi", "ru", "fr", "other"]


def caught(words, language):
    return [word for word in words.split() if is_offensive(word, language)]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "words",
    [
        "fuck motherfuckers fuck-up shit's bullshitting shithole cunts bitchy asshole faggots",
        "blow-job jerk-off half-breeds rag-head god-damn wtf",
        "scheiße scheissegal klugscheißer arschlöcher verarscht hurensöhne gefickt schwuchteln",
        "vittu vitun vituttaa paskiainen kusipäät huoran neekerit perkeleen hevonpaska",
        "хуй нахуя охуенно пиздец распиздяй ебать заёб съебался бляди мудаки говно пидоры",
    ],
)
def test_plain_obscenities_are_caught_in_any_form_and_any_language(words, language):
    assert caught(words, language) == words.split()


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "scunthorpe assess assassin class bass gay lesbian queer sex sexual cocktail"),
        ("en", "peacock dickens snigger niggle shiitake mishit retardant spice japan title"),
        ("en", "cumulative scrap fickle trafficker perseus vituperate raccoon swank therapist"),
        ("en", "bit-check half-baked wet-suit reneger"),
        ("de", "dick dicke ass marsch barsch warschau tischlampe weihnachtshit schlampig fagott"),
        ("de", "vögeln nussig fckw perseiden montenegriner schwul aß muckefuck"),
        ("fi", "sovittu tarvittu hävittää kauppaskandaali runko hinta hinnan hurrikaani homo"),
        ("ru", "хлеб рубля требовать себя небо учеба употреблять оскорблять страхуй сухую"),
        ("ru", "жидкость херсон педикюр команда мандарин мудрый олеговна барсука трахея нигер"),
    ],
)
def test_ordinary_words_that_look_like_them_pass(language, words):
    assert caught(words, language) == []


@pytest.mark.parametrize(
    ("word", "offensive_in", "ordinary_in"),
    [
        ("dick", "en", "de"),
        ("negro", "en", "es"),
        ("retard", "en", "fr"),
        ("slut", "de", "sv"),
        ("slut", "en", "nb"),
        ("fick", "de", "sv"),
        ("mongo", "de", "en"),
        ("paska", "fi", "pl"),
        ("уеб", "ru", "bg"),
    ],
)
def test_the_paragraphs_language_decides_a_word_with_two_meanings(word, offensive_in, ordinary_in):
    assert is_offensive(word, offensive_in)
    assert not is_offensive(word, ordinary_in)
