"""A labelled secret stays hidden in every format, however it is spaced, encoded or cut."""

import re
import time
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.prose import LANGUAGE_IDS, read_pieces
from wordahead.text.formats.plain import WORD_LIST
from wordahead.text.passages import split_passages

every_format = pytest.mark.parametrize("language_id", LANGUAGE_IDS)

NOUNS = ["password", "Wifi password", "API key", "seed phrase", "Kennwort", "Salasana", "Пароль"]
LABELS = [*NOUNS, "DB_PASSWD", "API-Schlüssel", "contraseña", "Lösenord", "Recovery codes", "PIN"]
SPACES = [" ", "  ", "\t", "\t\t", " " * 9, "\xa0", "\u202f", "\u2003", "\u3000", " \xa0\t", "\f"]
INVISIBLE = ["", "", "\xad", "\u200b", "\u2060", "\ufeff"]

# "·" stands for any spacing, "°" for any or none, and "¶" for any number of line ends.
AFTER_ANY_LABEL = [
    "{}°:°zorblatt·zorblatt",
    "{}°=°zorblatt",
    "{}°:°¶zorblatt·zorblatt",
    "- {}:·zorblatt",
    "{}:¶- zorblatt¶- two·zorblatt¶- zorblatt",
]
AFTER_A_NOUN = [
    "My·{}\t°zorblatt",
    "My·{}·is·zorblatt",
    "The·{}·for·the·router·was·now·“one·zorblatt”",
    "The·{}\nis\nzorblatt",
    "Log·in·with·this·{}:·zorblatt·zorblatt. Done",
    "{}·—·zorblatt·zorblatt",
    "{}·(old):·zorblatt",
    "{}¶zorblatt",
    "|°{}°|°zorblatt°|",
    "|°Site°|°{}°|\n|---|---|\n|°a°|°zorblatt°|\n|°b\\|c°|°zorblatt°|",
    "Site\t{}\nmail\tzorblatt\nbank\t°zorblatt",
]


@st.composite
def secrets(draw):
    template, labels = draw(
        st.sampled_from(
            [(template, LABELS) for template in AFTER_ANY_LABEL]
            + [(template, NOUNS) for template in AFTER_A_NOUN]
        )
    )
    label = draw(st.sampled_from([str, str.upper, str.lower]))(draw(st.sampled_from(labels)))
    at = draw(st.integers(1, len(label) - 1))
    label = label[:at] + draw(st.sampled_from(INVISIBLE)) + label[at:]
    choices = {"·": SPACES, "°": ["", *SPACES], "¶": ["\n", "\n\n", "\n \n\n"]}
    text = template.format(label.replace(" ", "·"))
    text = re.sub("[·°¶]", lambda gap: draw(st.sampled_from(choices[gap[0]])), text)
    return unicodedata.normalize(draw(st.sampled_from(["NFC", "NFD", "NFKC", "NFKD"])), text)


def in_format(language_id, text):
    if language_id == "rst":  # There, |word| is a substitution.
        return text.replace("|", "| ")
    return re.sub("(?m)^- ", r"\\item ", text) if language_id == "latex" else text


@every_format
@settings(max_examples=40)
@given(secret=secrets(), line_end=st.sampled_from(["\n", "\r\n", "\r"]))
def test_a_secret_stays_hidden_wherever_the_text_is_cut(language_id, secret, line_end):
    secret = in_format(language_id, secret)
    before, after = (f"{word} words.{line_end * 2}" for word in ("First", "Last"))
    text = before + (secret + "\n\n").replace("\n", line_end) + after * 2
    # Only a line that is longer than any table's header is cut within.
    places = r"\r\n|[\r\n]" if "Site" in secret else r"\r\n|[\r\n]|[ \t]"
    cuts = [place.end() for place in re.finditer(places, text)]
    for cut in cuts:
        prose, _ = read_pieces(language_id, [text[:cut], text[cut:]])
        assert "zorblatt" not in prose, repr((text[:cut], text[cut:]))
        assert prose.startswith("First words.")
        assert prose.endswith("Last words.")


@every_format
@settings(max_examples=40)
@given(
    secret=secrets(),
    filler=st.sampled_from(["Some words.\n\n", "A line of words\n", "- an item\n"]),
    length=st.integers(150, 220) | st.integers(1940, 2010),
)
def test_a_secret_stays_hidden_anywhere_in_a_file(language_id, secret, filler, length):
    text = f"{(filler * 200)[:length]}\n\n{in_format(language_id, secret)}\n\n{filler * 200}"
    assert "zorblatt" not in read_pieces(language_id, split_passages(text))[0]


@pytest.mark.parametrize(
    ("language_id", "text"),
    [
        *(("plaintext", f"{'x' * length} My password\tzorblatt") for length in range(4)),
        ("plaintext", "Passwords:\n" + "- one zorblatt\n" * 500),
        ("plaintext", "password: " + "zorblatt " * 1000),
        ("plaintext", "Password:" + "\n" * 5000 + "zorblatt"),
        ("plaintext", "The password for it is zorblatt. Note: none"),
        ("plaintext", "client secret key: zorblatt"),
        ("plaintext", "To get in after six, you will need this password: one\nzorblatt. Bye"),
        ("plaintext", "\x1b[1mPassword\x1b[0m: zorblatt"),
        ("markdown", "## Password:\n\nzorblatt"),
        ("markdown", "## Seed phrase\n\none two three zorblatt"),
        ("markdown", "Password:\n---\n\n> zorblatt"),
        ("markdown", "**Pass&shy;word**&nbsp;: zorblatt"),
        ("markdown", "password: one|zorblatt"),
        ("markdown", "Passwords:\n\n- one\n  zorblatt\n\n- zorblatt"),
        ("markdown", "Site | Password\n--|--\n" + "a \\| `b|c` | zorblatt\n" * 500),
        ("markdown", "| Key | Value |\n|--|--|\n| User | kim |\n| Recovery key | zorblatt |"),
        ("markdown", "<tr>\n<th>Site</th>\n<th>Password</th>\n</tr>\n<tr>\n<td>zorblatt</td>"),
        ("asciidoc", "|===\n|Site |Password\n\n|mail |zorblatt\n|==="),
        ("asciidoc", "|===\n|Site\n|Password\n\n" + "|a long\nname\na|zorblatt\n\n" * 200),
        ("asciidoc", "== Password:\n\nzorblatt"),
        ("asciidoc", "Password::\nzorblatt"),
        ("org", "* Password:\n:PROPERTIES:\n:ID: 1\n:END:\nzorblatt"),
        ("org", "| Site | Password |\n|---+---|\n| a | zorblatt |"),
        ("rst", "Password:\n=========\n\nzorblatt"),
        ("rst", "====  ========\nSite  Password\n====  ========\nmail  zorblatt\n====  ========"),
        ("rst", "+--+--+\n| Site | Password |\n+==+==+\n| a | b |\n+--+--+\n| c | zorblatt |"),
        ("latex", "\\section{Password:}\n\nzorblatt"),
        ("latex", "Site & \\textbf{Password} \\\\ \\hline\nmail & zorblatt \\\\"),
        ("latex", "Passwords:\n\\begin{itemize}\n\\item one\n\\item zorblatt\n\\end{itemize}"),
        ("typst", "#table(columns: 2, [Site], [Password], [mail], [zorblatt])"),
    ],
    ids=lambda value: value[:30],
)
def test_a_secret_in_a_formats_own_markup_or_longer_than_a_passage(language_id, text):
    for pieces in ([text + "\n"], split_passages(text + "\n")):
        assert "zorblatt" not in read_pieces(language_id, pieces)[0]


@pytest.mark.parametrize(
    ("language_id", "text"),
    [
        ("markdown", "Set your API key:\n\n```sh\nexport KEY=1\n```\n\nVisible words"),
        ("markdown", "Password:\n\n    hunter\n\nVisible words"),
        ("rst", "Password::\n\n    hunter\n\nVisible words"),
        ("markdown", "## Password\n\nVisible words make up the first sentence of a section."),
        ("markdown", "- reset my password\n- Visible words"),
        ("markdown", "Passwords:\n\n- one\n\n## Visible words"),
        ("markdown", "| Key | Type |\n|--|--|\n| password | text |\n| user | Visible words |"),
        ("markdown", "| Token | Meaning |\n|--|--|\n| plus | Visible words |"),
        ("asciidoc", "|===\n|Site |Password\n\n|a |b\n|===\n\nVisible words"),
        ("plaintext", "Password\thunter\nVisible words"),
        ("plaintext", "Passwordless: Visible words"),
    ],
)
def test_hiding_ends_with_the_secret(language_id, text):
    assert "Visible words" in read_pieces(language_id, [text])[0]


def test_an_entry_of_a_word_list_does_not_label_the_next():
    prose, _ = WORD_LIST.read("API key\n\nidempotent\n\npassword\n\nquorum", None)
    assert prose.split("\n") == ["API key", "idempotent", "password", "quorum"]


@pytest.mark.parametrize(
    "unit",
    ["password_", "password: ", "password (", "password is '", "|password", "- password:\n", "\t"],
)
def test_a_run_of_labels_takes_linear_time(unit):
    def seconds(count):
        start = time.process_time()
        read_pieces("markdown", [f"password {unit * count}"])
        return time.process_time() - start

    assert seconds(8000) < 30 * seconds(500) + 0.2
