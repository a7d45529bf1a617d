"""The language ids and file names of each format, which is given as "module.CONSTANT"."""

# Format: (language ids, extensions), in lower case.
_FORMATS = {
    "plain.PLAIN": ("plaintext text txt plain", "txt text"),
    "plain.COMMIT": (
        "git-commit gitcommit git_commit scminput commit jj-commit jjdescription hgcommit",
        "jjdescription",
    ),
    "plain.MAIL": ("mail email eml message mu4e-compose notmuch-message", "eml mail mbox"),
    "markdown.MARKDOWN": (
        "markdown md gfm pandoc multimarkdown quarto qmd rmd rmarkdown",
        "md markdown mdown mdwn mkd mkdn qmd rmd",
    ),
    "markdown.MDX": ("mdx markdown.mdx", "mdx"),
    "latex.LATEX": (
        "latex tex plaintex plain-tex context rnoweb rsweave",
        "tex latex ltx rnw",
    ),
    "rst.RST": ("restructuredtext rst rest", "rst rest"),
    "org.ORG": ("org orgmode", "org"),
    "asciidoc.ASCIIDOC": ("asciidoc asciidoctor adoc", "adoc asciidoc"),
    "typst.TYPST": ("typst typ", "typ"),
}
_LANGUAGE_IDS = {name: found for found, (names, _) in _FORMATS.items() for name in names.split()}
_EXTENSIONS = {name: found for found, (_, names) in _FORMATS.items() for name in names.split()}

# A programming language, as `source.syntaxes` names it, and its other language ids.
_SOURCE_LANGUAGES = {
    "bash": "sh shell shellscript zsh",
    "c": "",
    "cpp": "c++ cuda cuda-cpp",
    "csharp": "c# c-sharp cs",
    "go": "",
    "java": "",
    "javascript": "javascriptreact js jsx",
    "lua": "",
    "python": "py",
    "ruby": "",
    "rust": "",
    "sql": "",
    "toml": "",
    "typescript": "typescriptreact ts tsx",
    "yaml": "dockercompose github-actions-workflow yml",
}
_SOURCE_IDS = {
    name: found for found, names in _SOURCE_LANGUAGES.items() for name in (found, *names.split())
}

_WHOLE_NAMES: dict[str, str | None] = {
    **dict.fromkeys(("readme", "changelog", "changes", "news", "notes", "todo"), "plain.PLAIN"),
    **dict.fromkeys(("merge_msg", "squash_msg", "edit_description"), "plain.COMMIT"),
    # Code and data that happen to end in .txt.
    **dict.fromkeys(("cmakelists.txt", "cmakecache.txt", "constraints.txt", "robots.txt")),
    **dict.fromkeys(("requirements.txt", "requirements-dev.txt", "requirements-test.txt")),
}

_TABLES = (".csv", ".tsv")


def is_table(path: str) -> bool:
    """Editors without a mode for these call them plain text."""
    return path.lower().endswith(_TABLES)


def by_language_id(language_id: str) -> str | None:
    return _look_up(language_id, _LANGUAGE_IDS)


def source_language(language_id: str) -> str | None:
    """The programming language, if it is one whose comments we can find."""
    return _look_up(language_id, _SOURCE_IDS)


def _look_up(language_id: str, ids: dict[str, str]) -> str | None:
    language_id = language_id.lower()
    # Vim joins file types with dots, as in "markdown.pandoc".
    return ids.get(language_id) or ids.get(language_id.partition(".")[0])


def by_file_name(path: str) -> str | None:
    name = path.replace("\\", "/").rpartition("/")[2].lower()
    if name in _WHOLE_NAMES:
        return _WHOLE_NAMES[name]
    if name.endswith("_editmsg"):
        return "plain.COMMIT"
    _, dot, extension = name.rpartition(".")
    return _EXTENSIONS.get(extension) if dot else None
