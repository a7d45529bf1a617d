"""We leave out what git ignores, with `git check-ignore` as the judge."""

import os
import time
from unicodedata import normalize

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.system import link
from support.workspace import git, walked, write_files
from wordahead.workspace.git.config_syntax import parse_config

FILES = {"a.md", "b.md", "c.md", "sub/a.md", "sub/b.md"}
USES_RULES = "[core]\nexcludesFile = ~/rules\n"


@pytest.fixture
def repo(home):
    top = write_files(home / "work/repo", dict.fromkeys(FILES, ""))
    git(top, "init", "--initial-branch=topic/one")
    git(top, "remote", "add", "origin", "https://example.com/team/repo.git")
    write_files(home, {"rules": "a.md", "uses-rules": USES_RULES, "other-rules": "b.md"})
    return top


def ignored_by_git(top, files):
    names = b"\0".join(os.fsencode(f"./{name}") for name in files)
    listed = git(top, "check-ignore", "--no-index", "--stdin", "-z", input=names, check=False)
    return {os.fsdecode(name).removeprefix("./") for name in listed.split(b"\0") if name}


def assert_both_ignore(expected, top, files=FILES):
    assert ignored_by_git(top, files) == expected
    assert files - walked(top) == expected


A, B = {"a.md", "sub/a.md"}, {"b.md", "sub/b.md"}


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("gitdir:~/work/", True),
        ("gitdir:./work/", True),
        ("gitdir:repo/.git", True),
        ("gitdir:{home}/w*/", True),
        ("gitdir:~/play/", False),
        ("gitdir:~/WORK/", False),
        ("gitdir/i:~/WORK/", True),
        ("onbranch:topic/", True),
        ("onbranch:main", False),
        ("hasconfig:remote.*.url:https://example.com/team/**", True),
        ("hasconfig:remote.*.url:https://example.com/*", False),
    ],
)
def test_an_ignore_file_may_be_named_under_a_condition(repo, home, condition, holds):
    include = f'[includeIf "{condition.format(home=home.as_posix())}"]\npath = uses-rules'
    write_files(home, {".gitconfig": f"[core]\nexcludesfile = ~/other-rules\n{include}"})
    assert_both_ignore(A if holds else B, repo)


@pytest.mark.parametrize(
    ("files", "environment", "expected"),
    [
        ({".config/git/ignore": "a.md"}, {"XDG_CONFIG_HOME": ""}, A),
        ({".config/git/config": USES_RULES}, {"XDG_CONFIG_HOME": ""}, A),
        ({"xdg/git/ignore": "a.md", ".config/git/ignore": "b.md"}, {"XDG_CONFIG_HOME": "~/xdg"}, A),
        ({".gitconfig": "[include]\npath = ~/uses-rules"}, {}, A),
        ({".gitconfig": "[Include]\nPath = uses-rules"}, {}, A),
        ({".gitconfig": "[include]\npath = absent\npath = uses-rules"}, {}, A),
        ({".gitconfig": "[include]\npath=uses-rules\n[core]\nexcludesFile=~/other-rules"}, {}, B),
        ({".gitconfig": "[core]\nexcludesFile =", ".config/git/ignore": "a.md"}, {}, set()),
        ({}, {"GIT_CONFIG_GLOBAL": "~/uses-rules"}, A),
        ({".gitconfig": USES_RULES}, {"GIT_CONFIG_GLOBAL": os.devnull}, set()),
        ({}, {"GIT_CONFIG_SYSTEM": "~/uses-rules"}, A),
        ({}, {"GIT_CONFIG_SYSTEM": "~/uses-rules", "GIT_CONFIG_NOSYSTEM": "1"}, set()),
        (
            {},
            {
                "GIT_CONFIG_COUNT": "1",
                "GIT_CONFIG_KEY_0": "core.excludesFile",
                "GIT_CONFIG_VALUE_0": "~/rules",
            },
            A,
        ),
    ],
)
def test_the_users_ignore_file_is_found(repo, home, monkeypatch, files, environment, expected):
    write_files(home, files)
    for name, value in environment.items():
        monkeypatch.setenv(name, value.replace("~", str(home)))
    assert_both_ignore(expected, repo)


def test_a_config_is_read_as_git_reads_it(tmp_path):
    text = r"""
        ; A comment with one " and a final \
        [Core] ExcludesFile = "my ; rules"  too # A comment \
        bare = false
        [alias]
            go = "!f() { echo \"a#b\" \
                \\; }; f"
            next = \
                one\ttwo
            empty =
        [remote   "A \"b\" ]#"]url=C:\\x
        [Old.Style]
            key = ä
    """.replace("\n", "\r\n")
    write_files(tmp_path, {"config": text})
    listed = git(tmp_path, "config", "--file=config", "--list", "-z").decode().split("\0")[:-1]
    assert len(listed) == 7
    assert [f"{key}\n{value}" for key, value in parse_config(text)] == listed


def test_a_condition_may_name_the_repository_by_a_link(repo, home):
    link(home / "shortcut", home / "work")
    write_files(home, {".gitconfig": '[includeIf "gitdir:~/shortcut/"]\npath = uses-rules'})
    assert FILES - walked(repo) == A


def test_a_repository_may_name_its_own_ignore_file(repo, home):
    write_files(home, {".gitconfig": USES_RULES})
    write_files(repo, {".ours": "/sub/b.md"})
    git(repo, "config", "core.excludesFile", ".ours")
    assert_both_ignore({"sub/b.md"}, repo)
    assert walked(repo / "sub") == {"a.md"}
    assert walked(repo.parent) == {"repo/b.md", "repo/c.md"}


def test_an_ignored_folder_opened_by_itself_keeps_the_users_rules(repo, home):
    write_files(home, {".config/git/ignore": "sub/\nb.md"})
    write_files(repo, {".gitignore": "a.md"})
    assert walked(repo / "sub") == set()
    write_files(repo, {".gitignore": "a.md\nsub/"})
    assert walked(repo / "sub") == {"a.md"}


def test_a_linked_work_tree_has_the_rules_of_its_repository_and_its_own(repo, home):
    git(repo, "add", ".")
    git(repo, "commit", "-m", "Start")
    git(repo, "worktree", "add", linked := home / "linked")
    write_files(repo, {".git/info/exclude": "c.md"})
    git(repo, "config", "extensions.worktreeConfig", "true")
    git(linked, "config", "--worktree", "core.excludesFile", "~/rules")
    assert_both_ignore(A | {"c.md"}, linked)
    assert_both_ignore({"c.md"}, repo)


def test_a_repository_may_ignore_case(repo):
    write_files(repo, {".gitignore": "A.MD"})
    git(repo, "config", "core.ignoreCase", "true")
    assert_both_ignore(A, repo)


def test_any_number_of_wildcards_is_matched_quickly(repo):
    deep, long = "a/" * 30, "a" * 200
    files = {"my-own-diary-of-2024.md", f"{deep}b.md", f"{deep}c.md", f"{long}.md", f"{long}b.md"}
    write_files(repo, dict.fromkeys(files, ""))
    write_files(repo, {".gitignore": f"*-*-*-*-*.*\n{'**/a/' * 15}b.md\n{'*a' * 40}*b.m?"})
    started = time.process_time()
    assert files - walked(repo) == {"my-own-diary-of-2024.md", f"{deep}b.md", f"{long}b.md"}
    assert time.process_time() - started < 1
    assert ignored_by_git(repo, ["my-own-diary-of-2024.md"]) == {"my-own-diary-of-2024.md"}


@pytest.mark.parametrize("on_disk", ["NFC", "NFD"])
@pytest.mark.parametrize("in_rule", ["NFC", "NFD"])
def test_accents_match_however_they_are_composed(repo, on_disk, in_rule):
    write_files(repo, {normalize(on_disk, "päivä/c.md"): ""})
    write_files(repo, {".gitignore": normalize(in_rule, "/päivä/")})
    assert walked(repo) == FILES


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        (".gitignore", "#" * 1_000_001, "more than 1 MB"),
        (".gitignore", "c.md".encode("utf-16"), "not UTF-8"),
        (".git/info/exclude", "#" * 1_000_001, "more than 1 MB"),
        (".git/config", "[core", "line 1 is not valid"),
        (".git/config", "[include]\npath = config", "100 files"),
    ],
    ids=range(5),
)
def test_where_a_rule_cannot_be_read_nothing_is_learned(repo, name, content, reason):
    write_files(repo, {name: content, "sub/.gitignore": "!*"})
    for top in (repo, repo / "sub"):
        messages = []
        assert walked(top, warn=messages.append) == set()
        [message] = messages
        assert f"nothing in {top} is learned" in message
        assert reason in message


def test_an_unreadable_ignore_file_closes_only_its_own_folder(repo):
    link(repo / "sub/.gitignore", ".gitignore")
    messages = []
    assert walked(repo, warn=messages.append) == {"a.md", "b.md", "c.md"}
    [message] = messages
    assert f"cannot read {repo / 'sub/.gitignore'}" in message


def test_a_linked_gitignore_lets_nothing_back_in(repo):
    write_files(repo, {".gitignore": "a.md", ".linked": "!a.md"})
    link(repo / "sub/.gitignore", "../.linked")
    assert_both_ignore(A, repo)


FOLDERS = ["", "a/", "ab/", "a/a/", "a/b/", "a/b/a/", "ab/a b/", "[a]/"]
MANY_FILES = {f"{folder}{name}.md" for folder in FOLDERS for name in ("a", "ba", "#a", "!b", "ä")}
PIECES = ["a", "b", "*", "*", "?", ".md", "ä", "[ab]", "[!a]", "[a-c]", "[[:alpha:]]"]
RARE_PIECES = [" ", "\\ ", "\\", "[", "]", "\\[", "#", "\\#", "!", "\\!"]
NAME_PATTERNS = st.one_of(
    st.sampled_from(["**", "*", "a", "b", "ab", "*.md", "a.md", "***"]),
    # What git makes of "a**" depends on its version.
    st.lists(st.sampled_from(PIECES * 3 + RARE_PIECES), min_size=1, max_size=4)
    .map("".join)
    .filter(lambda name: "**" not in name),
)
LINES = st.tuples(
    st.sampled_from(["", "", "", "!", "/", "!/"]),
    st.lists(NAME_PATTERNS, min_size=1, max_size=3).map("/".join),
    st.sampled_from(["", "", "", "/", " ", "\r"]),
).map("".join)
RULE_FILES = [".gitignore", "a/.gitignore", "a/b/.gitignore", ".git/info/exclude", ".git/global"]


def test_any_rules_ignore_what_they_do_in_git(tmp_path):
    write_files(tmp_path, dict.fromkeys(MANY_FILES, ""))
    git(tmp_path, "init")
    git(tmp_path, "config", "core.excludesFile", ".git/global")
    partly_ignored = []

    @settings(max_examples=200, suppress_health_check=[HealthCheck.too_slow])
    @given(st.fixed_dictionaries(dict.fromkeys(RULE_FILES, st.lists(LINES, max_size=4))))
    def check(rules):
        write_files(tmp_path, {name: "\n".join(lines) for name, lines in rules.items()})
        expected = ignored_by_git(tmp_path, MANY_FILES)
        assert MANY_FILES - walked(tmp_path) == expected
        partly_ignored.append(set() < expected < MANY_FILES)

    check()
    assert sum(partly_ignored) > 50
