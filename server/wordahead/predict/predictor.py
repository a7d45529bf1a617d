"""Turning a cursor into a query, with the work that the keys of one word share done once."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from wordahead.arrays import Floats
from wordahead.heap import release_free_memory
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.model.catalog import Catalog
from wordahead.model.model import Model
from wordahead.predict.context import Context
from wordahead.predict.cursor import Cursor
from wordahead.predict.evidence import Evidence
from wordahead.predict.joint_vocabulary import JointVocabulary
from wordahead.predict.language import language_scores, with_typed_letters
from wordahead.predict.query import Filter, Query
from wordahead.predict.slashes import after_slash
from wordahead.settings import Settings
from wordahead.text.tokens import fold

_KEYS_TO_STAY = 500


@dataclass
class _WordStart:
    key: Hashable
    language_scores: Floats
    evidence: dict[Model, Evidence] = field(default_factory=dict)


class Predictor:
    """It changes no document and no memory, and what it caches never alters an answer."""

    def __init__(
        self,
        catalog: Catalog,
        writer: WriterVocabulary,
        settings: Settings,
        word_filter: Filter,
    ) -> None:
        self._catalog, self._writer = catalog, writer
        self._settings, self._filter = settings, word_filter
        self._keys = 0
        self._in_use: dict[Model, tuple[JointVocabulary, int]] = {}  # With its last key.
        self._word_start: _WordStart | None = None

    def query(self, cursor: Cursor) -> Query | None:
        self._keys += 1
        key = cursor.surroundings, cursor.memories, *(m.version for m in cursor.memories)
        if self._word_start is None or self._word_start.key != key:
            self._word_start = _WordStart(key, language_scores(cursor, self._writer))
        start = self._word_start

        scores = with_typed_letters(start.language_scores, fold(cursor.typed.prefix))
        model = self._catalog.choose(scores)
        if model not in start.evidence:
            joint = self._joint_vocabulary(model)
            context = Context(joint, cursor, self._settings)
            start.evidence[model] = Evidence(context)
        evidence = start.evidence[model]
        evidence.context.joint.update()
        query = Query(evidence, cursor.typed, cursor.following, self._catalog.ranker, self._filter)
        return after_slash(query) if cursor.typed.after_slash else query

    def _joint_vocabulary(self, model: Model) -> JointVocabulary:
        """It keeps the model in memory, until that has gone unused for a while.

        One foreign name at a paragraph's start can load a model that is not needed again.
        """
        joint, _ = self._in_use.get(model) or (JointVocabulary(model, self._writer), 0)
        self._in_use[model] = joint, self._keys
        earliest = self._keys - _KEYS_TO_STAY
        if any(last_key < earliest for _, last_key in self._in_use.values()):
            self._in_use = {each: use for each, use in self._in_use.items() if use[1] >= earliest}
            release_free_memory()
        return joint
