"""Which paths git ignores. Where a rule cannot be read, all that it could cover is ignored."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from wordahead.errors import Warn
from wordahead.workspace.git.config import read_ignore_config
from wordahead.workspace.git.repository import common_directory, git_directory
from wordahead.workspace.git.rule_files import RuleFiles, UnreadableRulesError, read_rule_file
from wordahead.workspace.patterns import PatternList

# Spaces at the end of a line count only after a backslash.
_WITHOUT_FINAL_SPACES = re.compile(r"(?: *+(?:\\.|[^ ]))*+")


@dataclass(frozen=True)
class _Rules:
    """Those in force in one folder. The first list that has a match for a path decides."""

    lists: tuple[PatternList, ...] = ()
    ignore_case: bool = False
    unreadable: bool = False

    def ignore(self, path: Path, is_folder: bool) -> bool:
        if self.unreadable:
            return True
        verdicts = (patterns.ignores(path, is_folder) for patterns in self.lists)
        return next((verdict for verdict in verdicts if verdict is not None), False)

    def overridden_by(self, base: Path, ignore_file: str) -> "_Rules":
        if not ignore_file:
            return self
        patterns = PatternList(base, _patterns_in(ignore_file), self.ignore_case)
        return replace(self, lists=(patterns, *self.lists))


class GitIgnored:
    """The rules below one folder, as they were when first needed."""

    def __init__(self, top: Path, warn: Warn) -> None:
        # All but the .gitignore files inside the top, whose changes are found like any file's.
        self.rule_files = RuleFiles()
        self._top = top
        self._warn = warn
        self._rules: dict[Path, _Rules] = {}

    def ignores(self, path: Path, is_folder: bool) -> bool:
        """Judges `path` alone: the caller has found that no folder above it is ignored."""
        return self._rules_in(path.parent).ignore(path, is_folder)

    def _rules_in(self, folder: Path) -> _Rules:
        if folder not in self._rules:
            try:
                is_top = folder == self._top
                self._rules[folder] = self._read_top() if is_top else self._read_subfolder(folder)
            except UnreadableRulesError as error:
                self._warn(f"nothing in {folder} is learned, as git may ignore it: {error}")
                self._rules[folder] = _Rules(unreadable=True)
        return self._rules[folder]

    def _read_subfolder(self, folder: Path) -> _Rules:
        rules = self._rules_in(folder.parent)
        if git_directory(folder):  # A repository inside the top.
            config = read_ignore_config(folder, self.rule_files)
            rules = replace(rules, ignore_case=config.ignore_case)
            rules = rules.overridden_by(folder, self.rule_files.read(config.excludes_file))
            rules = rules.overridden_by(folder, self._info_exclude(folder))
        return _with_gitignore(rules, folder)

    def _read_top(self) -> _Rules:
        """The top may be a subfolder of a repository, whose rules then reach into it."""
        work_tree, *down_to_top = self._folders_from_work_tree()
        config = read_ignore_config(work_tree, self.rule_files)
        no_rules = _Rules(ignore_case=config.ignore_case)
        base, above = work_tree, no_rules.overridden_by(work_tree, self._info_exclude(work_tree))
        for folder in down_to_top:
            self.rule_files.watch(folder.parent / ".gitignore")
            above = _with_gitignore(above, folder.parent)
            if above.ignore(folder, is_folder=True):
                # The repository ignores all of the top, yet the user chose to open it.
                base, above = self._top, no_rules
                break
        users = no_rules.overridden_by(base, self.rule_files.read(config.excludes_file))
        return _with_gitignore(replace(above, lists=above.lists + users.lists), self._top)

    def _folders_from_work_tree(self) -> list[Path]:
        """Down to the top. In no repository, the top alone."""
        upwards = [self._top, *self._top.parents]
        for count, folder in enumerate(upwards, 1):
            self.rule_files.watch(folder / ".git" / "config")  # It may become a repository.
            if git_directory(folder):
                return upwards[:count][::-1]
        return [self._top]

    def _info_exclude(self, work_tree: Path) -> str:
        if git_dir := git_directory(work_tree):
            return self.rule_files.read(common_directory(git_dir) / "info" / "exclude")
        return ""


def _with_gitignore(rules: _Rules, folder: Path) -> _Rules:
    path = folder / ".gitignore"
    text = read_rule_file(path)
    if text and path.is_symlink():
        # Only older versions of git follow the link, so it may ignore but not let back in.
        text = re.sub(r"(?m)^!.*", "", text)
    return rules.overridden_by(folder, text)


def _patterns_in(ignore_file: str) -> Iterator[str]:
    for line in ignore_file.split("\n"):
        kept = _WITHOUT_FINAL_SPACES.match(line.removesuffix("\r"))
        if kept and kept[0] and not line.startswith("#"):
            yield kept[0]
