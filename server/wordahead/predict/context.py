"""The start of a word as one model sees it: what every source of evidence begins from."""

import numpy as np

from wordahead.learned.surroundings import TOKENS_BEFORE, Surroundings
from wordahead.model.ngrams import HIGHEST_ORDER
from wordahead.predict.cursor import Cursor
from wordahead.predict.joint_vocabulary import JointVocabulary
from wordahead.settings import Settings
from wordahead.text.casing import position_after
from wordahead.text.token_ids import BREAK_ID

_LONGEST_CLAUSE = 32


class Context:
    def __init__(
        self,
        joint: JointVocabulary,
        cursor: Cursor,
        settings: Settings,
    ) -> None:
        joint.update()
        self.joint, self.model, self.writer = joint, joint.model, joint.writer
        self.cursor, self.settings = cursor, settings
        self.surroundings = surroundings = cursor.surroundings

        recent = surroundings.before[-_LONGEST_CLAUSE:].tolist()
        if BREAK_ID in recent:
            recent = recent[-1 - recent[::-1].index(BREAK_ID) :]
        # The paragraph's last tokens, with the break before them if it is that near.
        self.paragraph_ids = surroundings.before[-len(recent) :]
        # With learning off, earlier paragraphs are no evidence either.
        self.earlier_ids = surroundings.before if settings.learn else self.paragraph_ids
        self.recent_words = joint.of_writer(self.paragraph_ids)
        self.last_tokens = [self.writer.tokens[number] for number in recent[-6:]]
        self.position = position_after(self.last_tokens)
        self.history: list[int] = self.recent_words.model_ids[1 - HIGHEST_ORDER :].tolist()
        self.distribution = self.model.ngrams.after(self.history)

    def after(self, word: str) -> "Context":
        """The context once `word` has been written."""
        before = np.concatenate([self.surroundings.before, self.writer.encode(word)])
        surroundings = Surroundings(before[-TOKENS_BEFORE:], self.surroundings.after)
        return Context(self.joint, self.cursor._replace(surroundings=surroundings), self.settings)
