"""The block list and the offensive words together, as the settings have them."""

from dataclasses import dataclass

from wordahead.filters.blocklist import BlockList
from wordahead.filters.offensive import is_offensive, is_sensitive


@dataclass(frozen=True)
class WordFilter:
    blocked: BlockList | None
    filter_offensive: bool

    def is_unwanted(self, word: str, language: str) -> bool:
        if self.blocked and word in self.blocked:
            return True
        return self.filter_offensive and is_offensive(word, language)

    def must_be_begun(self, word: str, language: str) -> bool:
        return self.filter_offensive and is_sensitive(word, language)
