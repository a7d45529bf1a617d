"""Whether the word being typed, ‸, is in prose, and which words it follows."""

import re

import pytest

from support.prose import LANGUAGE_IDS, context, read_pieces
from wordahead.text.marks import CURSOR

EVERYWHERE = {
    "as soon as ‸": [
        "as soon\nas ‸",
        "Before.\n\nas soon as ‸",
        "Before.\n \t\n\nas soon as ‸",
        "as\fsoon\u2028as ‸",
        "\ufeffas soon as ‸",
    ],
    "It cost $4 and ‸": ["It cost $4 and ‸"],
    "if a < ‸": ["if a < ‸"],
    "see https://example.org/a_b/‸": ["see https://example.org/a_b/‸"],
    "ask kim@example.‸": ["ask kim@example.‸"],
    "in src/my_app/‸": ["in src/my_app/‸"],
    "I forgot my password and ‸": ["I forgot my password and ‸"],
    "Here is the secret: ‸": ["Here is the secret: ‸"],
    "The secret: ‸": ["The secret: ‸"],
    "First pass: ‸": ["First pass: ‸"],
    "I have a rule on passwords: ‸": ["I have a rule on passwords: ‸"],
    "Use a password to log in and do this: ‸": ["Use a password to log in and do this: ‸"],
    "A new spin: ‸": ["A new spin: ‸"],
    "Use the password: □. Then ‸": ["Use the password: correct horse. Then ‸"],
    "password: □ and ‸": ["password: correct horse. Battery\nand ‸"],
    "Password rules: use ‸": ["Password rules: use ‸"],
    "Das Passwort lautet □, und ‸": ["Das Passwort lautet Pferd, und ‸"],
    "A password on ‸": ["A password on ‸"],
    "Then ‸": ["Passwords:\n- one\n- two\n\nThen ‸"],
    None: [
        "password: correct horse ‸",
        "Password — correct ‸",
        "Password -> correct ‸",
        "Password 2: correct ‸",
        "Password Gmail: ‸",
        "Password on my old work laptop: correct ‸",
        "Recovery key: correct ‸",
        "user: kim pass: ‸",
        "login kim / pw: ‸",
        "The password is: correct ‸",
        "The passphrase for the router was\n‸",
        "The password is now 'correct ‸",
        "Salasana on ‸",
        "Мой пароль — верная ‸",
        "Passwort\t\tricht ‸",
        "|API key|‸|",
        "password:‸",
        "Password:\ncorrect ‸",
        "and this is the wifi password: correct ‸",
        "Password for the router: correct ‸",
        "Passphrase (old): ‸",
        "token = ‸",
        "Secret: ‸",
        "GitHub token: ‸",
        "DB_PASSWORD=‸",
        '"api_key": "‸',
        "WLAN-Passwort: richtig ‸",
        "Salasana: oikea ‸",
        "Пароль от почты: верная ‸",
        "-----BEGIN OPENSSH PRIVATE KEY-----\nb3Blbn\n\n‸",
    ],
}

PLAIN = {
    "as soon as ‸": [
        "> as soon\n> as ‸",
        "> > Before\n> >\n>> as soon\n>> as ‸",
        "- one\n- as soon\n  as ‸",
        "1. one\n2) as soon as ‸",
        "Title\n=====\nas soon as ‸",
        "Before\n~~~~~~~~\nas soon as ‸",
        "Before\n\n        as soon as ‸",
        "as *soon* as ‸",
        "```\ncode\n```\nas soon as ‸",
        "---\nas soon as ‸",
        "-----BEGIN PGP SIGNED MESSAGE-----\n\nas soon as ‸",
        "-----BEGIN CERTIFICATE-----\nMIIB\n\nas soon as ‸",
    ],
    "run □, then ‸": ["run `ls -l`, then ‸"],
    "in 1984. Then ‸": ["in\n1984. Then ‸"],
    **{
        text: [text]
        for text in (
            "a stray ` and ‸",
            "I don`t and can`t ‸",
            "``so'' and `so' or `‸",
            "in $US or $x and ‸",
            "see <b and ‸",
            "2 * 3 is f**k ‸",
            "#1 is 5% of ‸",
            "$$ and ‸",
        )
    },
    None: ["```python\nx = 1\n\n‸", "Passwords:\n- one\n- correct ‸"],
}

COMMIT = {
    "as soon as ‸": ["Subject\n\nas soon\n# Note\nas ‸", "Subject\n\n* as soon\n  as ‸"],
    "add-on: Fix ‸": ["add-on: Fix ‸"],
    None: [
        "Subject\n\n# On branch ‸",
        "#‸",
        "Fix\n# ------------------------ >8 ------------------------\n\n+ added ‸",
        "Fix\n\ndiff --git a/x b/x\n\n‸",
        "Fix\n\nSigned-off-by: ‸",
        "Fix\n\n    make ‸",
        "Fix `some ‸",
    ],
}

MAIL = {
    "as soon as ‸": [
        "To: kim\nSubject: Re: as soon as ‸",
        "To: kim\n--text follows this line--\nas soon as ‸",
        "On Monday, Kim wrote:\n> as soon\n> as ‸",
    ],
    "Note: ‸": ["Note: ‸"],
    None: ["To: ‸", "Cc: kim,\n ‸", "X-Mailer: ‸"],
}

MARKDOWN = {
    "as soon as ‸": [
        "> as soon\n> as ‸",
        "> [!NOTE]\n> as soon as ‸",
        "# Title\nas soon as ‸",
        "Before\n## as soon as ‸ ##",
        "Title\n---\nas soon as ‸",
        "- one\n- [x] as soon as ‸",
        "- one\n\n    as soon as ‸",
        "1. one\n   - two\n\n       as soon as ‸",
        "- one\n\n    > as soon\n    > as ‸",
        "as soon\n      as ‸",
        "!!! note\n\n    as soon as ‸",
        "[^1]: One.\n\n    as soon as ‸",
        "::: {.callout-tip}\nas soon as ‸",
        "as **soon** as ‸",
        "as _soon_ ~~as~~ ***‸",
        "as ==soon== as **‸",
        "as [soon](x_(y).md 'title') as ‸",
        "as [soon][1] as [‸",
        "as ![soon](x.png){width=5} as [‸](x.md)",
        "as [[Page|soon]] as[^1] ‸",
        'as <a href="a>b">soon</a> <!-- no --> as <b>‸',
        "as&nbsp;soon<br>as ‸",
        "as soon\\\nas ‸",
        "| one | as soon as ‸ |",
        "| Password | Site | Note |\n|---|---|---|\n| a | b | as soon as ‸ |",
        "| Site | Password |\n|---|---|\n| a | b |\n\n| a | as soon as ‸ |",
        "<td>one</td><td>as soon as ‸",
        "---\ntitle: x\n\ntags: y\n---\nas soon as ‸",
        "---\n\nas soon as ‸",
        "````\n```\n````\nas soon as ‸",
        "- ```sh\n  ls\n  ```\n  as soon as ‸",
        "```\n    ```\n    a\n    ```\n```\nas soon as ‸",
        "a `stray\n\nas soon as ‸",
        "a $$\nb\n$$\n\nas soon as ‸",
    ],
    "a □s and (□) ‸": ["a `x`s and (``y ` z``) ‸", "a $x$s and (\\(y\\)) ‸"],
    "let □ be ‸": ["let\n$$\n- x\n$$\nbe ‸", "let <code>x y</code> be ‸", "let {{ x }} be ‸"],
    "Kim: as soon as ‸": ["[Kim]: as soon as ‸"],
    "$$$ or $$$ and ‸": ["$$$ or $$$ and ‸"],
    "done □ and ‸": ["done :tada: and ‸"],
    "well-‸": ["**well**-‸", "[well](x)-*‸"],
    "`$x* ‸": ["\\`\\$x\\* ‸"],
    **{text: [text] for text in ("$4 or $5 and ‸", "set $HOME to ‸", "if x<y then ‸", "a_b_c ‸")},
    None: [
        "```\n‸\n```",
        "~~~{r}\n\n‸",
        "```‸",
        "> ```\n> ‸",
        "Text\n\n    ‸",
        "\t‸",
        "# Title\n    ‸",
        "Text\n\n    - a\n\n    # b\n    ‸",
        "- one\n\n      ‸",
        "- one\n\nText\n\n    ‸",
        "`foo ‸",
        "`foo\nbar ‸` after",
        "---\ntitle: ‸",
        "+++\n\ttitle = 1\n\n‸",
        "<‸",
        "word</‸",
        "<a ‸",
        '<img alt="a > ‸',
        "<!-- one\n\n‸",
        "<script>\n\n‸",
        "[a](‸",
        "[a][‸",
        "[a]: ‸",
        '[a]: b.md "The ‸',
        "```\n    ```\n‸",
        "[[‸",
        "see [@‸",
        "# Title {#‸",
        "$a + ‸$",
        "$a + ‸",
        "$‸",
        "$$\n\n‸",
        "so $$a + ‸",
        "\\begin{‸",
        "**Password:** ‸",
        "| Site | **Password** |\n|---|:-:|\n| a | b |\n| c | correct ‸ |",
    ],
}

MDX = {
    "as soon as ‸": ["import A from 'a'\n\n<A b={{c: 1}}>\n\n    as soon as ‸"],
    None: ["import ‸", "export const a = {\n  ‸", "sum {a + ‸", "<Tabs ‸", "{/* a\n\n‸"],
}

LATEX = {
    "as soon as ‸": [
        "as \\emph{soon} as ‸",
        "as {\\bf soon}~as \\textbf{\\emph{‸",
        "as soon % why\n% not\nas ‸",
        "as soon\\label{a}\\index{b{c}} as\\cite[p.~1]{d} ‸",
        "as \\href{http://a/%20}{soon} \\textcolor{red}{as} ‸",
        "as soon\\\\[2pt] as ‸",
        "Before \\section*{Title} as soon as ‸",
        "Before \\caption[Short]{as soon as ‸",
        "\\begin{itemize}[nosep]\n\\item one\n\\item as soon as ‸",
        "\\begin{tabular}{ll} a & as soon as ‸",
        "\\documentclass{book}\n\\usepackage{x}\n\n\\begin{document}\nas soon as ‸",
        "\\documentclass{book}\n\\title{as soon as ‸",
        "% \\begin{verbatim}\nas soon as ‸",
        "\\begin{center}{\\Large as soon as ‸",
        "\\newpage {\\it as soon} as ‸",
        "\\newthought{as soon} as ‸",
        "open $x\n\nas soon as ‸",
    ],
    "let □ be ‸": [
        "let $x \\$ y$ be ‸",
        "let\n\\begin{align*}\nx\n\\end{align*}\nbe ‸",
        "let \\[ x \\] be ‸",
        "let \\verb|%$| be ‸",
        "let \\ref{x} be ‸",
        "let \\lstinline{a % b} be ‸",
        "let \\qty{1}{\\gram} be ‸",
        "let \\ours{} be ‸",
    ],
    "5% & $x ‸": ["5\\% \\& \\$x ‸"],
    "café Straße für ça “so” – ‸": ["caf\\'e Stra\\ss e f\\\"{u}r \\c{c}a ``so'' -- ‸"],
    "word (a ‸": ["word\\footnote{a ‸"],
    None: [
        "\\‸",
        "\\‸{text}",
        "\\begin{‸",
        "\\end{‸",
        "\\cite{a, ‸",
        "\\citep[see][]{‸",
        "\\cite[see] {‸",
        "\\ref {‸",
        "\\begin {equation} a + ‸",
        "\\mint{c}|int ‸",
        "\\autoref{‸}",
        "\\includegraphics[width=1cm]{‸",
        "\\newcommand{\\a}[1]{b {c} ‸",
        "\\textcolor{‸",
        "\\texttt{‸",
        "\\item[Password:] ‸",
        "\\url{‸",
        "\\href{‸",
        "$a + ‸$",
        "$a + ‸",
        "\\(‸",
        "text % ‸",
        "a\\\\% ‸",
        "\\begin{equation}\n‸",
        "\\begin{lstlisting}\n\\end{other}\n\n‸",
        "\\documentclass{book}\n\n‸",
    ],
}

RST = {
    "as soon as ‸": [
        "Title\n^^^^^\nas soon as ‸",
        "#. one\n#. as **soon** as *‸",
        "as `soon <https://a.b>`_ as [1]_ ‸",
        "as :ref:`soon <label>` `as`_ ‸",
        ".. note:: as soon\n   as ‸",
        ".. figure:: a.png\n   :width: 5\n\n   as soon as ‸",
        ".. code:: c\n\n   x\n\nas soon as ‸",
        "- Like so::\n\n    code\n\n  as soon as ‸",
        "Quote:\n\n    as soon as ‸",
        "#. Like so::\n\n      code\n\n   as soon as ‸",
        "* - .. code:: c\n\n       x\n\n    as soon as ‸",
        ".. NOTE::\n\n   as soon as ‸",
        ".. http:get:: /a\n\n   as soon as ‸",
        ":param x: as soon as ‸",
        ">>> 1\n1\n\nas soon as ‸",
    ],
    "let □ be ‸": ["let ``x ` y`` be ‸", "let :py:func:`x` be ‸", "let |x| be ‸"],
    "Summary: as ‸": [":Summary: as ‸"],
    "like ‸": ["like ‸::\n\n  code"],
    None: [
        ".. ‸",
        ".. image:: ‸",
        ".. code-block:: python\n\n   a\n\n   ‸",
        ".. note::\n\n   .. math::\n\n      ‸",
        ".. figure:: a.png\n   :width: ‸",
        ".. _label: ‸",
        "- .. code:: sh\n\n     make ‸",
        "* - .. image:: ‸",
        ":Password: ‸",
        "Like so::\n\n  a\n\n  ‸",
        "::\n\n\t‸",
        ">>> a\n‸",
        "``foo ‸",
        ":math:`a + ‸",
        "see :‸",
        "`text <‸",
    ],
}

ORG = {
    "as soon as ‸": [
        "* Title\nas /soon/ *as* ‸",
        "** TODO [#A] as soon as ‸ :tag:",
        "#+TITLE: as soon as ‸",
        "#+begin_quote\nas [[https://a.b][soon]] as[fn:1] ‸",
        "#+begin_src sh\n\nls\n#+END_SRC\n- [ ] as soon as ‸",
        "* Title\n:PROPERTIES:\n:ID: 1\n:END:\nas soon as ‸",
    ],
    "let □ be ‸": ["let =x y= be ‸", "let ~x~ be ‸", "let $x$ be ‸", "let <2024-01-01 Mon> be ‸"],
    "a = b, ~5 km in /usr/bin ‸": ["a = b, ~5 km in /usr/bin ‸"],
    None: ["#+BEGIN_SRC c\n\n‸", "#+‸", "# ‸", ": ‸", "=foo ‸", "[[‸", "* Title :‸", "\\‸"],
}

ASCIIDOC = {
    "as soon as ‸": [
        "== Title\nas *soon* _as_ ‸",
        ".as soon as ‸",
        "** one\n** as https://a.b[soon] <<id,as>> ‸",
        "NOTE: as [.red]#soon# +\nas ‸",
        "[source,c]\n----\na\n\nb\n----\nas soon as ‸",
        "====\nas soon\n// why\nas ‸",
    ],
    "let □ be ‸": ["let `x` be ‸", "let stem:[x y] be ‸", "let {x} be ‸", "let +x+ be ‸"],
    None: [
        "----\n\n‸",
        "[source]\na\n‸",
        "[source,‸",
        "Text\n\n ‸",
        ":toc: ‸",
        "image::‸",
        "see xref:‸",
        "see <<‸",
        "// ‸",
    ],
}

TYPST = {
    "as soon as ‸": [
        "= Title <intro>\nas *soon* _as_ ‸",
        'as #emph[soon] #link("https://a.b")[as] ‸',
        "as /* a\n\nb */ soon // c\nas ‸",
        "#set page(\n  width: 1cm,\n\n)\n+ as soon as ‸",
        '#figure(\n  image("a.png"),\n  caption: [as #strong[soon] as ‸',
    ],
    "let □ be ‸": ["let $ x $ be ‸", "let `x` be ‸", "let @fig:x be ‸", "let #f(x) be ‸"],
    None: ["#‸", "#let a = ‸", "#let f() = {\n\n  ‸", "#image(‸", "$a + ‸", "```c\n\n‸", "@‸"],
}

TABLES = {
    "plaintext": PLAIN,
    "git-commit": COMMIT,
    "mail": MAIL,
    "markdown": MARKDOWN,
    "mdx": MDX,
    "latex": LATEX,
    "rst": RST,
    "org": ORG,
    "asciidoc": ASCIIDOC,
    "typst": TYPST,
}
CASES = [
    (language_id, text, expected)
    for language_id in LANGUAGE_IDS
    for table in (EVERYWHERE, TABLES[language_id])
    for expected, texts in table.items()
    for text in texts
]


@pytest.mark.parametrize(("language_id", "text", "expected"), CASES)
def test_context_with_any_line_ends_and_in_passages(language_id, text, expected):
    for line_end in ("\n", "\r\n", "\r"):
        assert context(language_id, text.replace("\n", line_end)) == expected

    text = text.replace("‸", CURSOR)
    passages = re.split(r"(?<=\n\n)", text)
    assert read_pieces(language_id, passages) == read_pieces(language_id, [text])
