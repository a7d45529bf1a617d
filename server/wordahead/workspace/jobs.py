"""Background work, done a step at a time between messages."""

from collections.abc import Callable, Hashable

from wordahead.learned.memory import Steps

# In characters, about 10,000 words: the most that is worth keeping a request waiting for.
_SMALL = 64_000


def steps_to_learn(characters: int) -> int:
    """Enough steps for a small text, and none for a large one."""
    return 3 + characters // 2_000 if characters <= _SMALL else 0


MOST_URGENT_STEPS = steps_to_learn(_SMALL)


class Jobs:
    """One job for each owner at most; they take turns. A job that raises is dropped."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Steps] = {}
        self._urgent: dict[Hashable, int] = {}

    def start(self, owner: Hashable, work: Callable[[], Steps], urgent: int = 0) -> None:
        """A job that is running just carries on. `urgent` steps are due before the next answer."""
        if owner not in self._jobs:
            self._jobs[owner] = work()
        if urgent:
            self._urgent[owner] = urgent

    def cancel(self, owner: Hashable) -> None:
        self._jobs.pop(owner, None)
        self._urgent.pop(owner, None)

    def step(self) -> bool:
        """False if there was nothing to do."""
        if not self._jobs:
            return False
        self._advance(next(iter(self._jobs)))
        return True

    def do_urgent_steps(self, first: Hashable) -> None:
        """Call it before an answer, so that in everyday documents none depends on timing.

        The steps are counted, rather than each job run to its end, because even a small buffer's
        job may have to merge the phrases of a whole folder.
        """
        for _ in range(MOST_URGENT_STEPS):
            if not self._urgent:
                return
            self._advance(first if first in self._urgent else next(iter(self._urgent)))

    def _advance(self, owner: Hashable) -> None:
        steps, urgent = self._jobs.pop(owner), self._urgent.pop(owner, 0)
        for _ in steps:  # One step. Unless that was the last, the job goes to the back.
            self._jobs[owner] = steps
            if urgent > 1:
                self._urgent[owner] = urgent - 1
            break
