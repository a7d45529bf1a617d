"""The report as one HTML page, which loads nothing and runs nothing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files

from wordahead_tools.corpus.cleaning import DUPLICATE, FOREIGN, READ, SPAM
from wordahead_tools.explore.frequencies import Frequencies
from wordahead_tools.explore.markup import Markup, tag
from wordahead_tools.explore.plots import bar, coverage_plot, order_name
from wordahead_tools.explore.survey import Source, Survey
from wordahead_tools.units import readable_size

_PERCENTS = (50, 90, 95, 99)
_SOURCES_UNFOLDED = 15
_DROPPED = {FOREIGN: "Foreign", DUPLICATE: "Duplicate", SPAM: "Spam"}
_HEAD = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy"'
    " content=\"default-src 'none'; style-src 'unsafe-inline'\">"
)


def render(survey: Survey, subject: str) -> str:
    style = Markup(files(__package__).joinpath("page.css").read_text("utf-8"))
    head = tag("head", _HEAD, tag("title", f"Corpus report: {subject}"), tag("style", style))
    body = tag(
        "body",
        tag("h1", "Corpus report"),
        tag("p", subject),
        *_overview(survey),
        *_sources(survey),
        *_commonest(survey),
        *_variety(survey.orders),
        *_coverage(survey.orders),
    )
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def _overview(survey: Survey) -> Iterator[Markup]:
    sources = survey.sources.values()
    words = sum((source.removed.words for source in sources), Counter[str]())
    figures = {
        "Words": f"{words[READ]:,}",
        "Lines": f"{sum(source.removed.lines[READ] for source in sources):,}",
        "Size": readable_size(sum(source.size for source in sources)),
        "Distinct words": f"{survey.orders[0].distinct:,}",
        "Language": survey.language,
        "Foreign text": _percent(words[FOREIGN], words[READ]),
    }
    yield tag("dl", *(tag("div", tag("dt", k), tag("dd", v)) for k, v in figures.items()))
    yield tag(
        "p",
        "A word is a run of letters, with any apostrophes inside it: “don’t” is one, and “e-mail” "
        "two. Numbers, addresses, code, labelled secrets and initials such as “U.S.” are none.",
    )
    if survey.uncounted:
        yield tag(
            "p",
            f"{survey.uncounted:,} uses of rare words are missing below, because memory was full "
            "when they first occurred. Raise --memory to count them.",
            class_="warning",
        )


def _sources(survey: Survey) -> Iterator[Markup]:
    yield tag("h2", "Sources")
    yield tag(
        "p",
        "A line is an entry or a paragraph. The last three columns are the shares of words that "
        "training would drop. All other figures are from before that cleaning.",
    )
    ranked = sorted(survey.sources.items(), key=lambda item: -item[1].removed.words[READ])
    most = ranked[0][1].removed.words[READ]
    shared = _length_of_shared_folder(list(survey.sources))
    rows = [_source_row(name[shared:], source, most) for name, source in ranked]
    heads = ["Source", "Lines", "Size", "Words", "", *_DROPPED.values()]
    yield _table(heads, rows[:_SOURCES_UNFOLDED], "sources")
    if rest := rows[_SOURCES_UNFOLDED:]:
        yield tag("details", tag("summary", f"{len(rest):,} more"), _table(heads, rest, "sources"))


def _length_of_shared_folder(names: list[str]) -> int:
    folder = names[0]
    while folder:
        folder = folder[: folder.rfind("/", 0, -1) + 1]
        if all(name.startswith(folder) for name in names):
            break
    return len(folder)


def _source_row(name: str, source: Source, most: int) -> list[str]:
    words = source.removed.words
    return [
        name,
        f"{source.removed.lines[READ]:,}",
        readable_size(source.size),
        f"{words[READ]:,}",
        bar(words[READ] / most),
        *(_percent(words[step], words[READ]) for step in _DROPPED),
    ]


def _commonest(survey: Survey) -> Iterator[Markup]:
    yield tag("h2", "The commonest words and phrases")
    yield tag("p", "Case is ignored. A phrase does not cross punctuation, a number or a line end.")
    words, *phrases = (
        _ranking(order_name(order), each.top, order) for order, each in enumerate(survey.orders, 1)
    )
    content = _ranking("Without stop words", survey.content_words, 1)
    yield tag("div", words, content, *phrases, class_="rankings")


def _ranking(title: str, entries: list[tuple[str, int]], series: int) -> Markup:
    rows = ([text, f"{count:,}", bar(count / entries[0][1], series)] for text, count in entries)
    return _table([title, "Count", ""], rows, "ranking")


def _variety(orders: list[Frequencies]) -> Iterator[Markup]:
    yield tag("h2", "Variety")
    yield tag("p", "What was seen only once takes most of the room and predicts the least.")
    rows = (
        [
            order_name(order),
            *(f"{number:,}" for number in (each.total, each.distinct, each.spectrum[1])),
            _percent(each.spectrum[1], each.distinct),
            bar(each.spectrum[1] / max(each.distinct, 1), order),
        ]
        for order, each in enumerate(orders, 1)
    )
    yield _table(["", "Occurrences", "Distinct", "Seen once", "Of distinct", ""], rows, "variety")


def _coverage(orders: list[Frequencies]) -> Iterator[Markup]:
    yield tag("h2", "Coverage")
    yield tag("p", "How much of the text the commonest entries of each order make up.")
    yield tag("div", coverage_plot(orders), class_="scrolls")
    rows = (
        [order_name(order), *(f"{each.entries_for(percent):,}" for percent in _PERCENTS)]
        for order, each in enumerate(orders, 1)
    )
    yield _table(["Entries needed for", *(f"{p}%" for p in _PERCENTS)], rows, "coverage")


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]], kind: str) -> Markup:
    lines = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    table = tag("table", tag("tr", *(tag("th", head) for head in heads)), *lines)
    return tag("div", table, class_=f"scrolls {kind}")


def _percent(part: int, whole: int) -> str:
    return f"{part / max(whole, 1):.1%}"
