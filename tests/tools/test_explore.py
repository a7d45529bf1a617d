import random
import re
from collections import Counter
from html.parser import HTMLParser
from itertools import accumulate
from zipfile import ZipFile

import pytest

from support.browser import chromium
from wordahead.cli import main
from wordahead_tools.corpus import cutting, tokenizing
from wordahead_tools.corpus.reading import read_batches
from wordahead_tools.explore import frequencies
from wordahead_tools.explore.survey import survey

ENGLISH = "The rain was heavy, and the rain was cold.\nWe sat in the house with 2 cats.\n"
GERMAN = "Wir haben das nicht mit dem Hund gesehen.\n"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(html)
        self.text = "|".join(self.texts)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(dict(attributes))

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture
def explore(tmp_path):
    def explore(files, *options):
        (tmp_path / "corpus").mkdir(exist_ok=True)
        for name, text in files.items():
            (tmp_path / "corpus" / name).write_text(text, "utf-8", newline="")
        report = tmp_path / "report.html"
        status = main(["explore", str(tmp_path / "corpus"), "-o", str(report), *options])
        return None if status else Page(report.read_text("utf-8"))

    return explore


def test_counts_equal_a_plain_count_across_batches_and_ranges(tmp_path, monkeypatch):
    monkeypatch.setattr(cutting, "PIECE_BYTES", 4000)
    monkeypatch.setattr(tokenizing, "_BATCHES_WORTH_WORKERS", 100)
    monkeypatch.setattr(frequencies, "_HASHES_AT_ONCE", 500)
    rng = random.Random(0)
    words = [a + b for a in "bcdfgh" for b in ("an", "en", "in", "on", "un")]
    phrases = [rng.choices(words, range(1, 31), k=rng.randint(1, 7)) for _ in range(3000)]
    text = "".join(" ".join(phrase).title() + rng.choice([", ", "\n", " 7 "]) for phrase in phrases)
    (tmp_path / "text").write_text(text)

    found = survey(read_batches([str(tmp_path / "text")], "lines"), None, 10**9, tmp_path)
    for order, counted in enumerate(found.orders, 1):
        expected = Counter(
            " ".join(phrase[start : start + order])
            for phrase in phrases
            for start in range(len(phrase) - order + 1)
        )
        ranked = sorted(expected.values(), reverse=True)
        assert counted.spectrum == Counter(ranked)
        assert counted.top == [(text, expected[text]) for text, _ in counted.top]
        assert [count for _, count in counted.top] == ranked[:20]
        for percent in (50, 90, 99):
            short = sum(100 * sum_ < percent * sum(ranked) for sum_ in accumulate(ranked))
            assert counted.entries_for(percent) == short + 1
        assert counted.coverage(10) == pytest.approx(sum(ranked[:10]) / sum(ranked))


def test_the_page_shows_sources_phrases_and_foreign_text(explore):
    text = explore({"a.txt": ENGLISH * 2, "b.txt": GERMAN}).text
    assert "Language|en|Foreign text|20.0%" in text
    assert "a.txt|4|152 B|32|0.0%|50.0%|0.0%|b.txt|1|42 B|8|100.0%" in text
    assert "Words|Count|the|6|" in text
    assert "Without stop words|Count|rain|4|" in text
    assert "3-grams|Count|the rain was|4|" in text


def test_words_are_counted_as_the_page_says(explore):
    text = explore({"a.txt": "Don’t e-mail 3 U.S. kim@example.org"}).text
    assert "“don’t” is one, and “e-mail” two" in text
    counted = re.search(r"Words\|Count\|(.*?)\|1\|Without", text)[1]
    assert sorted(counted.split("|1|")) == ["don't", "e", "mail"]


def test_no_word_is_broken_on_a_narrow_screen(explore, tmp_path):
    explore({"en_US.twitter.txt": ENGLISH * 9000, "b.txt": GERMAN})
    broken_cells = """cells => cells.filter(cell => {
        const range = new Range();
        range.selectNodeContents(cell);
        return range.getClientRects().length > cell.textContent.split(" ").length;
    }).map(cell => cell.textContent)"""
    with chromium() as browser:
        page = browser.new_page()
        page.goto((tmp_path / "report.html").as_uri())
        for width in (320, 480, 640, 820):
            page.set_viewport_size({"width": width, "height": 600})
            assert page.locator("tr > :first-child").evaluate_all(broken_cells) == []
            assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_language_is_the_commonest_unless_it_is_named(explore):
    assert "Language|de|Foreign text|0.0%" in explore({"a.txt": GERMAN}).text
    assert "Language|en|Foreign text|100.0%" in explore({}, "--language", "en").text


def test_names_stay_text_and_the_page_needs_nothing_else(explore, tmp_path):
    name = '"><script src=x>&amp;.txt'
    (tmp_path / "corpus").mkdir()
    with ZipFile(tmp_path / "corpus" / "a.zip", "w") as archive:  # Windows allows no such file.
        archive.writestr(name, "<script>alert(1)</script> it's <b>bold")
    page = explore({})
    assert name in page.texts
    assert {"svg", "polyline"} <= page.tags
    assert not {"script", "b", "link", "img"} & page.tags
    assert not {"src", "href"} & page.attributes


def test_one_word_is_enough_and_none_is_an_error(explore, capsys):
    assert "4-grams|0|0|0|0" in explore({"a.txt": "Hello"}).text
    assert explore({"a.txt": "1 2 3"}) is None
    assert "no words" in capsys.readouterr().err


def test_words_past_the_memory_budget_are_owned_up_to(tmp_path, monkeypatch):
    monkeypatch.setattr("wordahead_tools.explore.survey.most_spellings", lambda memory: 8)
    (tmp_path / "text").write_text(re.sub(r"[^a-z ]", "", ENGLISH.lower().replace("\n", " ")))
    found = survey(read_batches([str(tmp_path / "text")]), "en", 10**9, tmp_path)
    assert found.uncounted == 16 - found.orders[0].total > 0
