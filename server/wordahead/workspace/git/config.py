"""The two settings of git's that bear on what it ignores. Nothing else in a config is used."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dulwich.config import ConfigFile, get_win_system_paths

from wordahead.workspace import wildcards
from wordahead.workspace.git.repository import common_directory, git_directory
from wordahead.workspace.git.rule_files import RuleFiles, UnreadableRulesError
from wordahead.workspace.patterns import DISK_IGNORES_CASE

# Files that include each other many times over would otherwise take years to read.
_MAX_FILES = 100
_FALSE = (b"", b"0", b"false", b"no", b"off")


@dataclass(frozen=True)
class IgnoreConfig:
    excludes_file: Path
    ignore_case: bool


def read_ignore_config(work_tree: Path, files: RuleFiles) -> IgnoreConfig:
    """As git would have it in `work_tree`, which need not be a repository."""
    git_dir = git_directory(work_tree)
    reader = _Reader(git_dir, files, remote_urls=[])
    configs = reader.read_all()
    if reader.needs_remote_urls:
        configs = _Reader(git_dir, files, list(_remote_urls(configs))).read_all()

    named = _last_value(configs, b"excludesfile")
    ignore_case = _last_value(configs, b"ignorecase")
    return IgnoreConfig(
        _user_folder() / "ignore" if named is None else work_tree / _expand(os.fsdecode(named)),
        DISK_IGNORES_CASE if ignore_case is None else ignore_case.lower() not in _FALSE,
    )


class _Reader:
    """Reads the configs with all that they include, and decides the conditions of `includeIf`."""

    def __init__(self, git_dir: Path | None, files: RuleFiles, remote_urls: list[bytes]) -> None:
        self.needs_remote_urls = False
        self._git_dir = git_dir
        self._files = files
        self._remote_urls = remote_urls
        self._being_read: list[Path] = []
        self._files_read = 0

    def read_all(self) -> list[ConfigFile]:
        """Each overrides those before it."""
        configs = [self._read(path) for path in (*_system_files(), *_user_files())]
        if self._git_dir:
            configs.append(self._read(common_directory(self._git_dir) / "config"))
            if _last_value(configs[-1:], b"worktreeconfig", b"extensions") not in (None, *_FALSE):
                configs.append(self._read(self._git_dir / "config.worktree"))
        return [*configs, _environment_config()]

    def _read(self, path: Path) -> ConfigFile:
        conditions = {
            "gitdir:": lambda pattern: self._is_git_dir(pattern, ignore_case=False),
            "gitdir/i:": lambda pattern: self._is_git_dir(pattern, ignore_case=True),
            "onbranch:": self._is_on_branch,
            "hasconfig:remote.*.url:": self._has_remote,
        }
        opener: Any = self._open  # dulwich asks for a file, but uses it only in a `with`.
        try:
            return ConfigFile.from_path(path, file_opener=opener, condition_matchers=conditions)
        except ValueError:
            raise UnreadableRulesError(path, "it is not a valid git config") from None

    @contextmanager
    def _open(self, name: str) -> Iterator[io.BytesIO]:
        path = Path(name)
        self._files_read += 1
        if self._files_read > _MAX_FILES:
            raise UnreadableRulesError(path, f"git's config has more than {_MAX_FILES} files")
        self._being_read.append(path)
        yield io.BytesIO(self._files.read(path))
        self._being_read.pop()

    def _is_git_dir(self, pattern: str, ignore_case: bool) -> bool:
        if self._git_dir is None:
            return False
        if pattern.startswith("./"):
            pattern = _real_pattern(self._being_read[-1].parent) + pattern[1:]
        elif pattern.startswith("~/"):
            pattern = _real_pattern(_home()) + pattern[1:]
        elif not Path(pattern).anchor:
            pattern = f"**/{pattern}"
        # Git also accepts the path by which it was reached, which may lead through a link.
        folder, slash, rest = pattern.rpartition("/")
        through_links = f"{_real_pattern(Path(folder))}{slash}{rest}"
        patterns = (pattern, through_links) if Path(folder).is_absolute() else (pattern,)
        git_dir = os.fsencode(self._git_dir.as_posix())
        return any(wildcards.matches(_with_all_below(p), git_dir, ignore_case) for p in patterns)

    def _is_on_branch(self, pattern: str) -> bool:
        head = self._files.read(self._git_dir / "HEAD").strip() if self._git_dir else b""
        _, is_on_branch, branch = head.partition(b"ref: refs/heads/")
        return bool(is_on_branch) and wildcards.matches(_with_all_below(pattern), branch)

    def _has_remote(self, pattern: str) -> bool:
        self.needs_remote_urls = True
        return any(wildcards.matches(os.fsencode(pattern), url) for url in self._remote_urls)


def _system_files() -> list[Path]:
    if os.fsencode(os.environ.get("GIT_CONFIG_NOSYSTEM", "")).lower() not in _FALSE:
        return []
    if (named := os.environ.get("GIT_CONFIG_SYSTEM")) is not None:
        return [Path(named)]
    return [*map(Path, get_win_system_paths() if sys.platform == "win32" else ["/etc/gitconfig"])]


def _user_files() -> list[Path]:
    if (named := os.environ.get("GIT_CONFIG_GLOBAL")) is not None:
        return [Path(named)]
    return [_user_folder() / "config", _home() / ".gitconfig"]


def _environment_config() -> ConfigFile:
    """What GIT_CONFIG_COUNT, GIT_CONFIG_KEY_0 and the like set in the section `core`."""
    config, count = ConfigFile(), os.environ.get("GIT_CONFIG_COUNT", "")
    for number in range(min(int(count), len(os.environ)) if count.isdecimal() else 0):
        section, _, name = os.environ.get(f"GIT_CONFIG_KEY_{number}", "").partition(".")
        if section.lower() == "core":
            value = os.environ.get(f"GIT_CONFIG_VALUE_{number}", "")
            config.set(b"core", os.fsencode(name), os.fsencode(value))
    return config


def _user_folder() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or _home() / ".config", "git")


def _home() -> Path:
    """On Windows, git prefers HOME, which Python does not look at."""
    return Path(os.environ.get("HOME") or os.path.expanduser("~"))  # noqa: PTH111


def _expand(path: str) -> Path:
    if path.startswith("~/"):
        return _home() / path[2:]
    return Path(os.path.expanduser(path))  # noqa: PTH111


def _real_pattern(folder: Path) -> str:
    return wildcards.escape(Path(os.path.realpath(folder)).as_posix())


def _with_all_below(pattern: str) -> bytes:
    """In a condition, a final slash stands for everything below it."""
    return os.fsencode(f"{pattern}**" if pattern.endswith("/") else pattern)


def _last_value(configs: list[ConfigFile], name: bytes, section: bytes = b"core") -> bytes | None:
    values = [
        value
        for config in configs
        for key, value in config.items((section,))
        if key.lower() == name
    ]
    return values[-1] if values else None


def _remote_urls(configs: list[ConfigFile]) -> Iterator[bytes]:
    for config in configs:
        for section in config.sections():
            if section[0].lower() == b"remote":
                yield from (url for name, url in config.items(section) if name.lower() == b"url")
