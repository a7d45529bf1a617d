"""Background work, done a step at a time between messages."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from wordahead.predict.memory import Steps

# A request waits for this many characters to be read at most, which is about 10,000 words.
_SMALL = 64_000


@dataclass
class _Job:
    steps: Steps
    size: int | None


class Jobs:
    """One job for each owner at most; they take turns. A job that raises is dropped."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, _Job] = {}

    def __bool__(self) -> bool:
        return bool(self._jobs)

    def start(self, owner: Hashable, work: Callable[[], Steps], size: int | None = None) -> None:
        """`size` is the characters to read, if known. A job that is running just carries on."""
        if owner in self._jobs:
            self._jobs[owner].size = size
        else:
            self._jobs[owner] = _Job(work(), size)

    def cancel(self, owner: Hashable) -> None:
        self._jobs.pop(owner, None)

    def step(self) -> None:
        owner = next(iter(self._jobs))
        job = self._jobs.pop(owner)
        for _ in job.steps:
            self._jobs[owner] = job
            break

    def finish_small(self, first: Hashable) -> None:
        """So that suggestions in everyday documents do not depend on timing."""
        budget = _SMALL
        for owner in (first, *self._jobs):
            job = self._jobs.get(owner)
            if job and job.size is not None and job.size <= budget:
                budget -= job.size
                del self._jobs[owner]
                for _ in job.steps:
                    pass
