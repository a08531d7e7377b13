"""The evidence for a pair under the released bundle, whatever its verdict."""

from functools import cache

from paraphrase.compare.differences import find_differences
from paraphrase.compare.evidence import find_matches
from paraphrase.inference.bundle import Bundle
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime
from paraphrase.results import Evidence
from paraphrase.text.reading import read_sentence


@cache
def _models():
    return Models(Bundle(None), Runtime())


def explain(text_a, text_b):
    a, b = read_sentence(text_a), read_sentence(text_b)
    sentences = [a.sentence, b.sentence]
    arguments = a, b, *Encodings(_models(), None, sentences, ()).phrases(sentences), _models().lexicon
    return Evidence(matches=find_matches(*arguments), differences=find_differences(*arguments))
