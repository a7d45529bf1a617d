"""The sixth stage: which n-grams are worth their bytes."""

import numpy as np

from wordahead.arrays import Floats, Ints
from wordahead_tools.training.estimating import Estimate
from wordahead_tools.training.tables import Table

GRADES = 4096
_GRADES_FOR_EACH_E = 128
_GRAM_BYTES = 4
_CONTEXT_BYTES = 12
_LONGEST_CONTEXT_BYTES = 8


def grade(tables: list[Table], estimates: list[Estimate]) -> list[Ints]:
    """How much the text's likelihood would suffer without each n-gram, on a logarithmic scale.

    This is the weighted difference of Seymore and Rosenfeld (1996). An n-gram is graded at least
    as high as any that backs off to it.
    """
    grades = []
    for table, estimate in zip(tables, estimates, strict=True):
        without = (estimate.backoff.take(table.context) + estimate.own) * estimate.lower
        expected_again = table.mass * (1 - 0.8 / table.count)
        loss = expected_again * np.abs(np.log(estimate.probability / without))
        scaled = _GRADES_FOR_EACH_E * np.log(loss + 1e-30) + GRADES / 2
        grades.append(scaled.clip(0, GRADES - 1).astype(np.int16))
    for level in range(len(tables) - 1, 0, -1):
        np.maximum.at(grades[level - 1], tables[level].suffix, grades[level])
    return grades


def bytes_by_grade(tables: list[Table], grades: list[Ints]) -> Floats:
    """A context is paid for by the best of its n-grams."""
    sizes = np.zeros(GRADES)
    for table, gram_grades in zip(tables, grades, strict=True):
        context_grades = np.zeros(len(table.parent), np.int16)
        np.maximum.at(context_grades, table.context, gram_grades)
        context_bytes = _LONGEST_CONTEXT_BYTES if table is tables[-1] else _CONTEXT_BYTES
        sizes += context_bytes * np.bincount(context_grades, minlength=GRADES)
        sizes += _GRAM_BYTES * np.bincount(gram_grades, minlength=GRADES)
    return sizes


def lowest_affordable_grade(sizes: Floats, budget: int) -> int:
    return GRADES - int(sizes[::-1].cumsum().searchsorted(budget, "right"))
