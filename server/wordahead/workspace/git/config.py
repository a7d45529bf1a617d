"""The two settings of git's that bear on what it ignores, and the files that may set them."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from wordahead.workspace import wildcards
from wordahead.workspace.disk import real
from wordahead.workspace.git.config_syntax import parse_config
from wordahead.workspace.git.repository import common_directory, git_directory
from wordahead.workspace.git.rule_files import RuleFiles, UnreadableRulesError
from wordahead.workspace.patterns import DISK_IGNORES_CASE

# Files that include each other would otherwise be read for ever.
_MAX_FILES = 100
_CONDITIONAL_INCLUDE = re.compile(r"includeif\.(.*)\.path")
_REMOTE_URL = re.compile(r"remote\..*\.url")

_Setting = tuple[str, str]


@dataclass(frozen=True)
class IgnoreConfig:
    excludes_file: Path
    ignore_case: bool


def read_ignore_config(work_tree: Path, files: RuleFiles) -> IgnoreConfig:
    """As git would have it in `work_tree`, which need not be a repository."""
    git_dir = git_directory(work_tree)
    settings = list(_Reader(git_dir, files, remote_urls=()).read_all())
    # A condition may ask about a remote that only a later file names.
    if any(key.startswith("includeif.hasconfig:") for key, _ in settings):
        urls = [value for key, value in settings if _REMOTE_URL.fullmatch(key)]
        settings = list(_Reader(git_dir, files, urls).read_all())

    values = dict(settings)
    named, ignore_case = values.get("core.excludesfile"), values.get("core.ignorecase")
    return IgnoreConfig(
        _user_folder() / "ignore" if named is None else work_tree / _expand(named),
        DISK_IGNORES_CASE if ignore_case is None else _is_true(ignore_case),
    )


class _Reader:
    """Reads the configs with all that they include."""

    def __init__(self, git_dir: Path | None, files: RuleFiles, remote_urls: Sequence[str]) -> None:
        self._git_dir = git_dir
        self._files = files
        self._remote_urls = remote_urls
        self._files_read = 0

    def read_all(self) -> Iterator[_Setting]:
        """Each setting overrides those before it."""
        for path in (*_system_files(), *_user_files()):
            yield from self._read(path)
        if self._git_dir:
            own = list(self._read(common_directory(self._git_dir) / "config"))
            yield from own
            if _is_true(dict(own).get("extensions.worktreeconfig", "")):
                yield from self._read(self._git_dir / "config.worktree")
        yield from _environment_settings()

    def _read(self, path: Path) -> Iterator[_Setting]:
        self._files_read += 1
        if self._files_read > _MAX_FILES:
            raise UnreadableRulesError(path, f"git's config has more than {_MAX_FILES} files")
        try:
            settings = list(parse_config(self._files.read(path)))
        except ValueError as error:
            raise UnreadableRulesError(path, str(error)) from None
        for key, value in settings:
            yield key, value
            condition = _CONDITIONAL_INCLUDE.fullmatch(key)
            if key == "include.path" or (condition and self._holds(condition[1], path)):
                yield from self._read(path.parent / _expand(value))

    def _holds(self, condition: str, config: Path) -> bool:
        if self._git_dir is None:
            return False
        match condition.split(":", 1):
            case ["gitdir" | "gitdir/i" as kind, pattern]:
                patterns = _git_dir_patterns(_with_all_below(pattern), config)
                git_dir = self._git_dir.as_posix()
                return any(_matches(one, git_dir, kind == "gitdir/i") for one in patterns)
            case ["onbranch", pattern]:
                head = self._files.read(self._git_dir / "HEAD")
                branch = head.strip().partition("ref: refs/heads/")[2]
                return bool(branch) and _matches(_with_all_below(pattern), branch)
            case ["hasconfig", test] if test.startswith("remote.*.url:"):
                return any(_matches(test.partition(":")[2], url) for url in self._remote_urls)
        return False


def _git_dir_patterns(pattern: str, config: Path) -> Iterator[str]:
    first, _, rest = pattern.partition("/")
    if start := {".": real(config).parent, "~": real(_home())}.get(first):
        pattern = f"{wildcards.escape(start.as_posix())}/{rest}"
    if not Path(pattern).anchor:
        yield f"**/{pattern}"
        return
    yield pattern
    # Git also tries the path by which it was reached, and that may lead through a link.
    folder, _, rest = pattern.rpartition("/")
    yield f"{wildcards.escape(real(Path(f'{folder}/')).as_posix())}/{rest}"


def _with_all_below(pattern: str) -> str:
    """In a condition, a final slash stands for everything below it."""
    return f"{pattern}**" if pattern.endswith("/") else pattern


def _matches(pattern: str, text: str, ignore_case: bool = False) -> bool:
    return wildcards.matches(os.fsencode(pattern), os.fsencode(text), ignore_case)


def _is_true(value: str) -> bool:
    return value.lower() not in ("", "0", "false", "no", "off")


def _system_files() -> list[Path]:
    if _is_true(os.environ.get("GIT_CONFIG_NOSYSTEM", "")):
        return []
    if (named := os.environ.get("GIT_CONFIG_SYSTEM")) is not None:
        return [Path(named)]
    if sys.platform == "win32":
        from dulwich.config import get_win_system_paths

        return [Path(name) for name in get_win_system_paths()]
    return [Path("/etc/gitconfig")]


def _user_files() -> list[Path]:
    if (named := os.environ.get("GIT_CONFIG_GLOBAL")) is not None:
        return [Path(named)]
    return [_user_folder() / "config", _home() / ".gitconfig"]


def _environment_settings() -> Iterator[_Setting]:
    count = os.environ.get("GIT_CONFIG_COUNT", "")
    for number in range(int(count) if count.isdecimal() else 0):
        if not (key := os.environ.get(f"GIT_CONFIG_KEY_{number}")):
            return
        yield key.lower(), os.environ.get(f"GIT_CONFIG_VALUE_{number}", "")


def _user_folder() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or _home() / ".config", "git")


def _home() -> Path:
    """On Windows, git prefers HOME, which Python does not look at."""
    return Path(os.environ.get("HOME") or os.path.expanduser("~"))  # noqa: PTH111


def _expand(path: str) -> Path:
    if path.startswith("~/"):
        return _home() / path[2:]
    return Path(os.path.expanduser(path))  # noqa: PTH111
