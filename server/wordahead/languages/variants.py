"""Words that are spelled one way in British English and another in American."""

from functools import cache

from wordahead.languages.registry import in_any_language

BRITISH, AMERICAN = 1, -1


@cache
def _respellings() -> dict[int, dict[str, str]]:
    words = in_any_language(lambda language: language.spelling.british_and_american)
    british, american = words[::2], words[1::2]
    return {
        BRITISH: dict(zip(american, british, strict=True)),
        AMERICAN: dict(zip(british, american, strict=True)),
    }


def variant_of(word: str) -> int:
    """BRITISH or AMERICAN for a folded word that only one of them has, or else 0."""
    respellings = _respellings()
    return (word in respellings[AMERICAN]) - (word in respellings[BRITISH])


def respelled(word: str, variant: int) -> str:
    return _respellings()[variant].get(word, word)
