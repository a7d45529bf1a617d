"""How a file's text is laid out: as records, as mail, one entry a line, or in paragraphs."""

import re
from itertools import islice, pairwise

from wordahead.text.formats import PLAIN, Format, format_of_file
from wordahead.text.formats.plain import MAIL as MAIL_FORMAT
from wordahead.text.mail import ENVELOPE
from wordahead_tools.corpus.inputs import JSON_SUFFIXES, inner_name

JSON, MAIL, MARKUP, LINES, WRAPPED = "json", "mail", "markup", "lines", "wrapped"
DESCRIPTIONS = {
    JSON: "JSON Lines",
    MAIL: "mail",
    MARKUP: "markup",
    LINES: "one entry a line (--layout lines)",
    WRAPPED: "hard-wrapped paragraphs (--layout wrapped)",
}

SAMPLE_LINES = 400
WRAP_WIDTHS = range(30, 133)

_JSON_RECORD = re.compile(r'\s*\{\s*"[^"\n]*"\s*:')
_MAILBOX = re.compile(ENVELOPE.decode())
_LINE_AND_GAP = re.compile(r"(\S[^\n]*)(\s*)")
_SENTENCE_END = re.compile(r"""[.!?…:]["'”’“»)\]]*$""")
_LIST_ITEM = re.compile(r"(?:[-*+•]|\d+[.)])\s")


def format_of(name: str) -> Format:
    return format_of_file(inner_name(name).name) or PLAIN


def layout_of(name: str, text: str, wanted: str) -> str:
    """The layout of a file that begins with `text`, if the user asked for `wanted`."""
    if inner_name(name).suffix.lower() in (".json", *JSON_SUFFIXES):
        return JSON
    if format_of(name) is MAIL_FORMAT or _MAILBOX.match(text):
        return MAIL
    if format_of(name) is not PLAIN:
        return MARKUP
    if _JSON_RECORD.match(text):
        return JSON
    if wanted != "auto":
        return wanted
    return WRAPPED if _is_wrapped(_runs_of_lines(text)) else LINES


def _runs_of_lines(text: str) -> list[list[str]]:
    """The first lines, grouped by the blank lines between them, with stray spaces removed."""
    runs: list[list[str]] = [[]]
    for match in islice(_LINE_AND_GAP.finditer(text), SAMPLE_LINES):
        runs[-1].append(" ".join(match[1].split()))
        if match[2].count("\n") > 1:
            runs.append([])
    return [run for run in runs if run]


def _is_wrapped(runs: list[list[str]]) -> bool:
    """Judged by where lines break. Blank lines prove nothing: lists of entries have them too.

    In doubt it is not, since joining entries would teach phrases that nobody wrote.
    """
    breaks = [pair for run in runs for pair in pairwise(run) if not _LIST_ITEM.match(pair[1])]
    unfinished = [(line, after) for line, after in breaks if not _SENTENCE_END.search(line)]
    run_on = sum(after[0].islower() for _, after in unfinished)
    long_runs = [run for run in runs if len(run) > 1]
    whole = sum(
        not run[0][0].islower() and bool(_SENTENCE_END.search(run[-1])) for run in long_runs
    )
    # Headlines are of one width too, but they neither run on nor end in a full stop.
    if not breaks or not whole or run_on < 0.25 * len(breaks):
        return False

    lengths = sorted(len(line) for line, _ in breaks)
    width = lengths[len(lengths) * 9 // 10]
    full = sum(len(line) + 1 + len(after.split()[0]) > 0.95 * width for line, after in unfinished)
    if width in WRAP_WIDTHS and full >= 0.7 * len(breaks):
        return True

    # Wrapped by hand or by clause: lines are ragged, but only blank lines respect sentences.
    return run_on >= 0.4 * len(breaks) and whole >= 0.5 * len(long_runs)
