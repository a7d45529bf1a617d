"""Everything that can be chosen about training."""

from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path, PurePath

from wordahead.errors import WordaheadError
from wordahead.model.container import LARGEST_FILE
from wordahead_tools.units import readable_size

KNESER_NEY, STUPID_BACKOFF = "kneser-ney", "stupid-backoff"

_LEAST_MEMORY = 600_000_000
_MEMORY_FOR_EACH_MODEL_BYTE = 3


@dataclass(frozen=True)
class Options:
    order: int = 5
    language: str = "en"
    smoothing: str = KNESER_NEY
    max_size: int = 40_000_000
    min_counts: tuple[int, ...] = ()  # From bigrams up; the last also holds for higher orders.
    vocabulary: int = 100_000
    coverage: float = 1.0
    min_sources: int = 1
    frequencies: dict[str, float] = field(default_factory=dict)  # Shares, by spelling.
    frequency_share: float = 0.5
    extra_words: tuple[str, ...] = ()
    excluded_words: tuple[str, ...] = ()
    weights: dict[str, float] = field(default_factory=dict)  # By pattern of source names.
    sample: float = 1.0
    seed: int = 0
    clean: bool = True
    network: int = 0  # How many tokens to fit a context network on.
    checkpoint: Path | None = None
    licence: str = ""
    memory: int = 4_000_000_000

    def __post_init__(self) -> None:
        if not (self.sample and self.coverage):
            raise WordaheadError("--sample and --coverage must be above 0")
        if not 0 < self.frequency_share < 1:
            raise WordaheadError("--frequency-share must be above 0 and below 1")
        if self.checkpoint and not self.network:
            raise WordaheadError("--checkpoint has no effect without --network")
        if self.max_size > LARGEST_FILE:
            raise WordaheadError(f"--max-size can be {readable_size(LARGEST_FILE)} at most")
        if len(self.min_counts) >= self.order:
            raise WordaheadError(
                f"--min-counts starts at 2-grams, so at order {self.order} "
                f"it takes at most {self.order - 1} number(s)"
            )
        needed = max(_LEAST_MEMORY, _MEMORY_FOR_EACH_MODEL_BYTE * self.max_size)
        if self.memory < needed:
            cause = " at this --max-size" if needed > _LEAST_MEMORY else ""
            raise WordaheadError(f"--memory must be at least {readable_size(needed)}{cause}")

    def weight_of(self, source: str) -> float:
        """The last matching pattern counts."""
        matching = (w for glob, w in reversed(self.weights.items()) if matches_source(glob, source))
        return next(matching, 1.0)


def matches_source(glob: str, source: str) -> bool:
    """By the source's whole name or its file name, or by naming a folder that it is in."""
    glob = PurePath(glob).as_posix()
    # Wildcards are not tried on folders, or "blog*" would match all that is in ~/blog-models.
    in_folder = f"/{glob}/" in f"/{source}/"
    return in_folder or fnmatch(source, glob) or fnmatch(PurePath(source).name, glob)
