"""Word-frequency lists for `wordahead train --frequencies`, from wordfreq.

wordfreq counted the web as it is, and folded case and ß. Spelling dictionaries tell which of its
entries are words, and how they are written.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from unicodedata import normalize

import enchant
import wordfreq

from wordahead.languages.detection import is_native
from wordahead.languages.registry import language_of
from wordahead.text.tokens import elision_length, is_word, tokenize

HUNSPELL, ENGLISH = Path("/usr/share/hunspell"), "en_US"
# How common one of these words is in another language's list tells how much text strayed into it.
TELLTALES = {"en": "the", "ru": "что"}
# Some words stray more often than the telltale does.
STRAY_MARGIN = 2
SHORTEST_NAME, LONGEST_ACRONYM = 3, 5
# A name is about as common here as in English, unlike "Street", or "Dias" for "días".
LEAST_AGAINST_ENGLISH, MOST_AGAINST_ENGLISH = 0.35, 10
PARTS_OF_ADDRESSES = ("http", "https", "www")


def write_word_list(
    language: str, path: Path, dictionaries: Sequence[str], short_words: str, size: int
) -> Path:
    """The `size` commonest words, as they are written in mid-sentence, with uses per billion."""
    speller = Speller(language, dictionaries)
    lines: list[str] = []
    for word, share in own_shares(language, short_words.split()).most_common():
        spellings = speller.spellings(word, share)
        lines += (f"{spelling}\t{1e9 * share / len(spellings):.1f}\n" for spelling in spellings)
        if len(lines) >= size:
            break
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(lines), "utf-8")
    return path


def english_strays(language: str, word_list: Path, dictionaries: Sequence[str]) -> list[str]:
    """English words that come with titles and program code, unlike a loan such as "App"."""
    listed = set(word_list.read_text("utf-8").lower().split())
    shares = wordfreq.get_frequency_dict(language)
    english, own = enchant.Dict(ENGLISH), [enchant.Dict(name) for name in dictionaries]
    return [
        word
        for word, in_english in wordfreq.get_frequency_dict("en", "small").items()
        if len(word) > 1 and word not in listed and english.check(word)
        if shares.get(word, 0) < LEAST_AGAINST_ENGLISH * in_english
        if not any(dictionary.check(word.capitalize()) for dictionary in own)
    ]


def own_shares(language: str, short_words: Sequence[str]) -> Counter[str]:
    """Each word's share of the language's text, without what other languages' text added."""
    listed = wordfreq.get_frequency_dict(language)
    strays = []
    for code, telltale in TELLTALES.items():
        if code != language and telltale in listed:
            other = wordfreq.get_frequency_dict(code, "small")
            strays.append((other, STRAY_MARGIN * listed[telltale] / other[telltale]))
    # wordfreq splits the short elisions off, and counts their letters as words.
    fragments = {*language_of(language).tokens.elisions.split(), *PARTS_OF_ADDRESSES}
    shares: dict[str, float] = {}
    for entry, share in listed.items():
        if (len(entry) == 1 or entry in fragments) and entry not in short_words:
            continue
        share -= sum(rate * other.get(entry, 0) for other, rate in strays)
        word = entry[elision_length(entry) :]
        if share > 0 and is_word(word) and tokenize(word) == [word]:
            shares[word] = shares.get(word, 0) + share
    return Counter(shares)


class Speller:
    def __init__(self, language: str, dictionaries: Sequence[str]) -> None:
        self._language = language
        self._dictionaries = [enchant.Dict(name) for name in dictionaries]
        self._own_names = {word for name in dictionaries for word in names_in(name)}
        self._english, self._english_names = enchant.Dict(ENGLISH), names_in(ENGLISH)
        self._without_accents: set[str] = set()
        self._english_shares = wordfreq.get_frequency_dict("en", "small")

    def spellings(self, word: str, share: float) -> list[str]:
        """None for a misspelling or a foreign word, and two for "Maße" and "Masse".

        Ask for the commonest words first.
        """
        if not is_native(word, self._language):
            return []
        found = [cased for form in self._unfolded(word) if (cased := self._with_case(form))]
        if found and not word.isascii():
            self._without_accents.add(normalize("NFD", word).encode("ascii", "ignore").decode())
        if len(word) < SHORTEST_NAME:
            return [form for form in found if form.islower() or form.istitle()]
        if name := self._international_name(word, share):
            if found in ([], [word.upper()]):
                return [name]
            if found == [word] and word in self._own_names and not self._english.check(word):
                return [word, name]  # "paris" is French for bets.
        return [] if found == [word.upper()] and len(word) > LONGEST_ACRONYM else found

    def _international_name(self, word: str, share: float) -> str | None:
        """Such as "Obama" and "YouTube", which a language's own dictionary may lack."""
        name, in_english = self._english_names.get(word), self._english_shares.get(word, 0)
        if name is None or name.isupper() or share > MOST_AGAINST_ENGLISH * in_english:
            return None
        if word in self._without_accents:  # "Mexico" is a slip for "México".
            return None
        is_english_word = share < LEAST_AGAINST_ENGLISH * in_english and self._english.check(word)
        return None if is_english_word else name

    def _unfolded(self, word: str) -> Iterator[str]:
        first, *rest = word.split("ss")
        joints = ("ss", "ß") if "ß" in language_of(self._language).letters else ("ss",)
        for chosen in product(joints, repeat=len(rest)):
            yield first + "".join(map(str.__add__, chosen, rest))

    def _with_case(self, word: str) -> str | None:
        """With as few capitals as a dictionary allows. Capitals would hide a missing ß."""
        forms = [word, word.capitalize()] + ([] if "ß" in word or "ss" in word else [word.upper()])
        return next((f for f in forms if any(d.check(f) for d in self._dictionaries)), None)


def names_in(dictionary: str) -> dict[str, str]:
    """A Hunspell dictionary's ASCII entries with capitals, by their lower case."""
    path = HUNSPELL / f"{dictionary}.dic"
    entries = path.read_bytes().split() if path.exists() else []
    words = (entry.partition(b"/")[0] for entry in entries)
    return {w.lower().decode(): w.decode() for w in words if w.isascii() and not w.islower()}
