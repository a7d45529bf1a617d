"""What a writer gets on a fresh install."""

import unicodedata

import pytest

from support.writing import Writer, accepted, suggested


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Thank you very ‸", "Thank you very much"),
        ("Thank you very m‸", "Thank you very much"),
        ("Thank you very ‸ for it.", "Thank you very much for it."),
        ("Best re‸", "Best regards"),
        ("Kind re‸", "Kind regards"),
        ("Please find att‸", "Please find attached"),
        ("We met in ‸ York.", "We met in New York."),
        ("I look ‸ to it.", "I look forward to it."),
        ("see you tomo‸.", "see you tomorrow."),
        ("THANK YOU VERY ‸", "THANK YOU VERY MUCH"),
        ("I live in new yo‸", "I live in new York"),
        ("I live in the United ‸", "I live in the United States"),
        ("The code is on gith‸", "The code is on GitHub"),
        ("The code is on Gith‸", "The code is on GitHub"),
        ("I bought a new Ipho‸", "I bought a new iPhone"),
        ("We use the REST API En‸", "We use the REST API Endpoint"),
        ("We flew to İzmir. İz‸", "We flew to İzmir. İzmir"),
        ("I saw Zanz‸", "I saw Zanzibar"),
        ("She couldn‸", "She couldn't"),
        ("She couldn’‸", "She couldn’t"),
        ("It’s late. She couldn‸", "It’s late. She couldn’t"),
        ("I dont‸", "I don't"),
        ("Keep them seper‸", "Keep them separate"),
        ("It is a well-kn‸", "It is a well-known"),
        ("We made a 5-ye‸", "We made a 5-year"),
        ("🌧🌧 heavy rainf‸", "🌧🌧 heavy rainfall"),
        ("herzliche Grü‸", "herzliche Grüße"),
        ("Ich war dort zum ersten ma‸", "Ich war dort zum ersten Mal"),
        ("Wir gehen heute na‸", "Wir gehen heute nach"),
        ("Das ist nicht meine entscheidu‸", "Das ist nicht meine Entscheidung"),
        ("Wir sind nicht da.\n\nThank you very ‸", "Wir sind nicht da.\n\nThank you very much"),
        ("Большое спаси‸", "Большое спасибо"),
        ("Пожалуй‸", "Пожалуйста"),
        ("Se ei ole mahdollis‸", "Se ei ole mahdollista"),
    ],
)
def test_the_first_suggestion(marked, expected):
    assert accepted(marked)[0] == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Gardens need rain. So do our gar‸", "Gardens need rain. So do our gardens"),
        ("Gardens need rain.\n\nOur Gar‸", "Gardens need rain.\n\nOur Gardens"),
        ("Gardens need rain.\n\nOUR GAR‸", "Gardens need rain.\n\nOUR GARDENS"),
        ("and then ‸", "and then I"),
        ("Sorry for the late ‸", "Sorry for the late reply"),
        ("He said 'qui‸", "He said 'quite"),
        ("I will recie‸", "I will receive"),
        ("It is in teh‸", "It is in the"),
        ("It is very importnat‸", "It is very important"),
        ("The goverm‸", "The government"),
        ("I think it woud‸", "I think it would"),
        ("They lost itheir‸", "They lost their"),
    ],
)
def test_among_the_suggestions(marked, expected):
    assert expected in accepted(marked)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("as soon\nas ", "plaintext"),
        ("as soon\r\nas ", "plaintext"),
        ("as soon\ras ", "plaintext"),
        ("> as soon\n> as ", "markdown"),
        ("as **soon** as ", "markdown"),
        ("as [soon](x.md) as ", "markdown"),
        ("as \\emph{soon} as ", "latex"),
    ],
)
def test_context_runs_through_wraps_and_markup(text, language):
    assert suggested(text, language) == suggested("as soon as ")


@pytest.mark.parametrize(
    "start", ["Thank you very\n\n", "# Thank you very\n", "- Thank you very\n- "]
)
def test_a_new_block_starts_afresh(start):
    assert suggested(start, "markdown", learn=False) == suggested("", learn=False)


@pytest.mark.parametrize(
    ("text", "capitalised"),
    [
        ("It ended. ", True),
        ("Did it end? ", True),
        ('He said "stop." ', True),
        ("Это сделал я. ", True),
        ("Dear Mrs. ", True),
        ("We went with Plan B. ", True),
        ("It is written in C. ", True),
        ("It was signed by John F. ", True),
        ("Das gilt für uns alle, z. B. ", False),
        ("We call the REST API ", False),
        ("fruit, e.g. ", False),
        ("about 3.5 ", False),
        ("cats vs. ", False),
    ],
)
def test_capitals_come_where_a_sentence_or_a_name_starts(text, capitalised):
    assert all(word[0].isupper() for word in suggested(text)) == capitalised


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Frequently Asked ", "Questions"),
        ("# Frequently asked ", "questions"),
        ("# Getting Started ", "with"),
        ("President Obama ", "said"),
    ],
)
def test_a_title_goes_on_in_the_case_that_it_began_in(text, expected):
    writer = Writer()
    assert expected in writer.offered(writer.open(text), limit=100)


def test_german_has_no_title_case():
    writer = Writer(languages=("de",))
    assert "sagen" in writer.offered(
        writer.open("Wir können sagen, was ist.\n\nKönnen Sie "), limit=100
    )


@pytest.mark.parametrize(
    "text", ["Zorblat ", "the", "The ", "I", "She co", "us", "It cost $4 and th"]
)
def test_a_full_list_of_new_and_different_words(text):
    words = suggested(text)
    assert len({word.lower() for word in words}) == 5
    assert text.rpartition(" ")[2] not in words


@pytest.mark.parametrize(
    "marked",
    [
        "the wea‸ther is",
        "the ‸weather is",
        "I don‸'t",
        "the well‸-known",
        "The end.‸",
        "room 5‸",
        "see https://exa‸",
        "mail kim@example.co‸",
        "open src/ma‸",
        "open docs/th‸",
        "open input/‸",
        "open data/input/outp‸",
        "see [this](input/outp‸",
        "see `input/outp‸",
        "ask @ki‸",
        "pass --verb‸",
        "on 2027-01-‸",
        "use `the wea‸",
        "```\nthank you very ‸",
        "so $a + be‸$",
        "password: correct ho‸",
    ],
)
def test_silence_where_we_cannot_help(marked):
    assert accepted(marked, "markdown") == []


@pytest.mark.parametrize("text", ["either way, but", "It was very good", "It is in the"])
def test_a_finished_word_is_left_alone_unless_the_writer_asks(text):
    assert accepted(text + "‸") == []
    assert suggested(text)


@pytest.mark.parametrize(
    ("text", "ending"),
    [("Check the input/outp", "ut"), ("It needs read/wr", "ite"), ("Ask if he/s", "he")],
)
def test_a_usual_partner_follows_a_slash(text, ending):
    assert accepted(text + "‸") == [text + ending]


def test_a_word_can_go_on_past_an_apostrophe():
    assert "couldn't" in suggested("She could")


def test_what_is_next_to_impossible_is_listed_only_on_request():
    assert len(accepted("Thank you very mu‸")) < len(suggested("Thank you very mu")) == 5


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Das Gras ist sehr grun‸", "Das Gras ist sehr grün"),
        ("Wir senden dir herzliche Gruse‸", "Wir senden dir herzliche Grüße"),
        ("Wir sprechen nicht ueber‸", "Wir sprechen nicht über"),
        ("We met Zoëlla there. I told Zoel‸", "We met Zoëlla there. I told Zoëlla"),
    ],
)
def test_a_word_typed_without_its_accents_is_listed(marked, expected):
    assert expected in accepted(marked)


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("We need an re", "release", None),
        ("This is a im", "important", None),
        ("An h", "house", "hour"),
        ("It took a h", "hour", "huge"),
        ("She is at a u", "ugly", "university"),
        ("It was a on", "online", "one"),
        ("We think that plan A i", None, "is"),
    ],
)
def test_a_word_agrees_with_its_article(text, wrong, right):
    writer = Writer()
    words = writer.offered(writer.open(text), limit=30)
    assert wrong not in words
    assert right is None or right in words


@pytest.mark.parametrize("word", ["Kondraki", "fromutc", "FromTo", "muchas"])
def test_english_has_no_identifiers_foreign_words_or_names_from_one_source(word):
    assert word.lower() not in map(str.lower, suggested("We are hearing " + word[:-1]))


BRITISH, AMERICAN = "Our neighbour has a favourite colour. ", "Our neighbor has a favorite color. "


@pytest.mark.parametrize(
    ("earlier", "spelling", "is_british"),
    [
        (BRITISH, "", True),
        (AMERICAN, "", False),
        (AMERICAN, "british", True),
        (BRITISH, "american", False),
    ],
)
@pytest.mark.parametrize(
    ("typed", "british", "american"),
    [("flav", "flavour", "flavor"), ("I apolog", "apologise", "apologize")],
)
@pytest.mark.parametrize("is_near", [True, False])
def test_spelling_follows_the_writer(
    earlier, spelling, is_british, typed, british, american, is_near
):
    writer = Writer(spelling=spelling)
    if not is_near:
        writer.open(earlier)
    words = writer.offered(writer.open(earlier * is_near + typed))
    assert (british in words, american in words) == (is_british, not is_british)


def test_typed_letters_and_the_writers_own_choice_beat_the_variant():
    assert "colorful" in suggested(BRITISH + "It is colorf")
    assert "organize" in suggested(BRITISH + "We organize it, and they organi")


def test_a_sexual_word_is_offered_only_once_it_is_begun_or_the_writers_own():
    assert "sex" not in suggested("We gave an oral ")
    assert "sex" in suggested("We gave an oral ", filter_offensive=False)
    assert "sex" in suggested("They are of the opposite s")
    assert "sex" in suggested("We record age and sex. They are of the opposite ")


@pytest.mark.parametrize("typed", ["Iph", "Zan", "Ott"])
def test_a_rare_word_is_not_taken_for_a_slip(typed):
    assert suggested(typed)[0].lower().startswith(typed.lower())


@pytest.mark.parametrize("text", ["He said 'hello'", "He said ‘thanks’", "It is the dogs'"])
def test_a_closing_quote_is_no_slip(text):
    assert [after for after in accepted(text + "‸") if not after.startswith(text)] == []


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_an_accent_is_part_of_its_word(form):
    text = unicodedata.normalize(form, "A fine smörgåsbord. What a smö")
    assert unicodedata.normalize("NFC", accepted(text + "‸")[0]).endswith("What a smörgåsbord")


def test_a_language_with_no_model_gets_only_the_writers_words():
    text = "Včera jsme byli na zahradě, protože bylo hezky. Ona je také na "
    words = suggested(text)
    assert words[0] == "zahradě"
    assert all(word.lower() in text.lower() for word in words)


def test_offensive_words_are_not_offered_from_any_source():
    text = "What a fucking mess. What a fucking day. What a fuc"
    assert "fucking" not in suggested(text)
    assert suggested(text, filter_offensive=False)[0] == "fucking"
