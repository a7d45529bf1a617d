"""The lines of a comment that are meant for a program: directives, and code that is commented out.

They go only after secrets have been hidden, since one may label a secret on the next line.
"""

import re

from wordahead.text.formats.boundaries import CODE_BLOCK
from wordahead.text.formats.reader import Rule

_TOOLS_BEFORE_COLON = (
    "type|pragma|pylint|pyright|mypy|pytype|ty|ruff|flake8|fmt|isort|yapf|cython|distutils|doctest"
    "|coding|encoding|vim?|tslint|lint|rubocop|typed|frozen_string_literal|luacheck|stylua|selene"
    "|sqlfluff|yaml-language-server|renovate|cspell|cSpell|spell-checker|codespell|CHECKSTYLE"
)
_DIRECTIVE = (
    rf"(?:{_TOOLS_BEFORE_COLON}):|go:\w|-\*-|\+(?:build|goose|migrate|kubebuilder)\b|SPDX-"
    r"|(?i:noqa|nosec|nosemgrep|nolint\w*|nosonar|nopmd|noinspection)\b"
    r"|(?:eslint|oxlint|stylelint|prettier|biome|deno|dprint|pyre|cppcheck)-(?:dis|en|ig|li|f|su)"
    r"|(?:eslint|jshint|jslint|shellcheck|yamllint|hadolint|clang-format|ReSharper|IWYU) "
    r"|(?:istanbul|c8|v8) ignore|webpack[A-Z]|LCOV_|\$Flow|#?(?:end)?region\b(?! [a-z])"
    r"|:(?:schema|nodoc|nocov)\b|# sourceMappingURL"
)

_NAME = r"[$@*&]*+[^\W\d][\w.$:>\[\]'\"-]*+"
_SQL = (
    "SELECT|FROM|WHERE|INSERT INTO|UPDATE|DELETE FROM|VALUES|(?:CREATE|ALTER|DROP) [A-Z]+"
    "|(?:GROUP|ORDER) BY|(?:[A-Z]+ )?JOIN"
)
# Each is matched at the start of a line whose strings have been emptied.
_STATEMENTS = (
    # Brackets and other punctuation that no sentence begins or ends with.
    r"[{}$)\]](?!\w)",
    r".*(?:[{\\]|[\w=][(\[]|= [(\[]|[)\]}\"];|\) *:|; *(?:then|do))$",
    # An assignment, a call, and an argument or element on a line of its own.
    rf"(?:[a-z\d]++ ){{,3}}{_NAME}(?:, {_NAME})*+(?:: \S++)? *+(?:[-+*/|&:]|\|\|)?=(?!=)",
    rf"(?:[a-z]++ )?{_NAME}!?\((?:[^()]*+$|.*\)[;,]?$)",
    r"[a-z_][\w.]*+,$|[(\[+]? *\"\"(?:[,:].*)?[,:)]$|\"\": ",
    # Definitions and imports.
    r"(?:(?:pub|async|local|export|static) )*+(?:def|fn|func|function|class) [\w.:]++ ?[(<:]",
    r"from [\w.]++ import |import [\w.]++(?: as \w++|(?:, [\w.]++)*+);?$|import [{*\"]",
    r"# *(?:include|define|if|ifn?def|elif|else|endif|error|pragma|undef)\b|#[!\[]",
    # Other keywords.
    r"(?:return|use|using|package|throw|goto|break|continue)\b(?: \S++){,2}(?<=;)$",
    r"(?:return|raise|yield|assert)(?: not)? \w*[._]\w\S*$",
    r"(?:else|try|finally|except(?: \w++)?(?: as \w++)?|for \w++(?:, \w++)* in \S+):$",
    r"(?:if|elif|while)(?: not)? \S+(?: (?:is|in|and|or|not)(?: not| in)? \S+)?(?::| then)$",
    r"(?:end|fi|done|esac|pass|then|else|break|continue|return)$|(?:echo|printf) [\"$-]",
    rf"(?:{_SQL})\b(?!,| [a-z]++ [a-z]++ [a-z])",
    # YAML and TOML.
    r"[a-z_][\w.-]*+:(?: ++(?:[\"\[{].*|\S++))?$|\[[\w.\[\]-]++$",
)
_STATEMENT = re.compile("|".join(_STATEMENTS))

_STRING = re.compile(r"\"[^\"]*+\"?|(?<!\w)'[^']*+'?")
_COMMENT_AFTER_CODE = re.compile(r" ++(?:#|//|--) .*")
_SIGN_OF_CODE = re.compile(r"[=!<>]=|&&|=>|\w::\w| = |\w[(\[](?!s\))|\$[{(a-zA-Z]| --?[a-z]|;$")
_CAPITALIZED_WORD = re.compile(r"[A-Z][a-z]*+[,:]? |[A-Z]++(?:\([^()]*+\))?:")
_WORD = r"[^\W\d_]++(?:['’-]\w++)?"
_PHRASE = re.compile(rf"(?<!\S)(?:{_WORD},? ++){{2}}{_WORD}[.,;:]?(?!\S)")
_CLAUSE = re.compile(rf"(?<!\S)(?:{_WORD} ){{5}}")


def _is_code(line: str) -> bool:
    """A statement that we know by its form, or a line with signs of code and none of a sentence."""
    if "# =>" in line:  # Ruby's way to show an example's result.
        return True
    line = _COMMENT_AFTER_CODE.sub("", _STRING.sub('""', line))
    if _CLAUSE.search(line):
        return False
    if _STATEMENT.match(line):
        return True
    return bool(_SIGN_OF_CODE.search(line)) and not (
        _CAPITALIZED_WORD.match(line) or _PHRASE.search(line)
    )


def _unless_code(line: re.Match[str]) -> str:
    return CODE_BLOCK if _is_code(line[0].strip()) else line[0]


CODE_LINES = (
    Rule("", rf"(?:^ *+|(?<=[\r\v]) *+|(?<= )(?:#|//|--) *+)(?:{_DIRECTIVE})[^\n\r]*+", CODE_BLOCK),
    Rule("", r"[^\n\r\t\v\f]++", _unless_code),
)
