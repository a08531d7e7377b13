"""From pairs of texts as sent to their verdicts."""

import hashlib
from collections.abc import Sequence

import numpy as np

from paraphrase import cancelling
from paraphrase.cache import MemoryCache
from paraphrase.cache.protocol import Cache
from paraphrase.compare.differences import find_differences
from paraphrase.compare.evidence import find_matches
from paraphrase.compare.matrix import word_matrix
from paraphrase.compare.pairs import ReadPair, read_alone, read_pair
from paraphrase.compare.verdict import disguise_warnings, verdict_fields
from paraphrase.errors import InputError
from paraphrase.graders.protocol import Model, SentencePair
from paraphrase.graders.sentences import grade_pairs
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.options import ModelName, Options
from paraphrase.results import Evidence, Grade, Notice, Verdict
from paraphrase.text.reading import Passage
from paraphrase.timing import count_lookups, stage

_REMEMBERED_GRADES_BYTES = 4 * 2**20


class SentenceComparer:
    def __init__(self, models: Models, cache: Cache) -> None:
        self._models = models
        self._cache = cache
        # A repeated pair then costs no model and no trip to Redis.
        self._grades = MemoryCache(_REMEMBERED_GRADES_BYTES)

    def read(self, text: str, model: Model, options: Options, field: str) -> Passage:
        return read_alone(self._models, text, options.language, field)

    def read_pair(self, text_a: str, text_b: str, model: Model, options: Options) -> ReadPair:
        pair = read_pair(self._models, text_a, text_b, (options.language, options.language))
        if not model.sentences.fits((pair.a.sentence, pair.b.sentence)):
            cause = f"and text_b are too long together for the model {model.name}."
            raise InputError("text_too_long", cause, "text_a", "sentence_too_long")
        return pair

    def compare(
        self,
        pairs: Sequence[ReadPair],
        model: Model,
        options: Options,
        *,
        matrix: bool = False,
    ) -> list[Verdict]:
        sentences = [(a.sentence, b.sentence) for a, b, _ in pairs]
        keys = [_key(pair, model.name) for pair in sentences]
        known = dict(zip(keys, self._grades.get_many(keys), strict=True))
        unknown = {key: pair for key, pair in zip(keys, sentences, strict=True) if known[key] is None}
        count_lookups(len(known) - len(unknown), 0)
        needed = sentences if options.explain else unknown.values()
        encodings = Encodings(
            self._models, self._cache, [each for pair in needed for each in pair], model.sentences.encodings
        )
        graded = grade_pairs(encodings, list(unknown.values()), model.sentences)
        fresh = {key: grades.tobytes() for key, grades in zip(unknown, graded, strict=True)}
        self._grades.put_many(fresh)
        verdicts = []
        for key, (a, b, left_out) in zip(keys, pairs, strict=True):
            warnings = self._warnings(a, "text_a", model, options) + self._warnings(
                b, "text_b", model, options
            )
            languages = a.sentence.language, b.sentence.language
            fields = verdict_fields(
                np.frombuffer(known[key] or fresh[key]), languages, model.name, options, warnings
            )
            evidence = _explain(encodings, a, b, fields["grade"]) if options.explain else None
            cosines = word_matrix(self._models.word_vectors, a, b) if matrix else None
            relation = (
                model.relate((a.sentence, b.sentence), fields["grade"], encodings) if model.relate else None
            )
            verdicts.append(
                Verdict(**fields, relation=relation, left_out=left_out, evidence=evidence, matrix=cosines)
            )
        return verdicts

    def _warnings(self, passage: Passage, field: str, model: Model, options: Options) -> list[Notice]:
        of_language = self._models.coverage.warnings(
            [passage.sentence],
            field,
            is_forced=options.language != "auto",
            by_encoder=model.embed is not None,
        )
        return of_language + disguise_warnings(passage.sent, field)


def _explain(encodings: Encodings, a: Passage, b: Passage, grade: Grade) -> Evidence:
    phrases_a, phrases_b = encodings.phrases([a.sentence, b.sentence])
    lexicon = encodings.models.lexicon
    cancelling.check()
    with stage("evidence"):
        matches = find_matches(a, b, phrases_a, phrases_b, lexicon)
        differences = find_differences(a, b, phrases_a, phrases_b, lexicon, grade=grade)
    return Evidence(matches=matches, differences=differences)


def _key(pair: SentencePair, model: ModelName) -> bytes:
    described = "\n".join([model, *sorted(f"{each.language} {each.text}" for each in pair)])
    return hashlib.blake2b(described.encode(), digest_size=16).digest()
