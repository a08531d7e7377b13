"""Makes rewordings, flips and near misses of a sentence from a corpus."""

import random
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from paraphrase.options import Language
from paraphrase_training.corpora.word_forms import parse_russian, readings
from paraphrase_training.generation.bases import Base
from paraphrase_training.generation.edits import names, numbers, trees
from paraphrase_training.generation.edits.nouns import CommonWords
from paraphrase_training.generation.edits.rules import apply_rules, rules
from paraphrase_training.generation.rewriting import Choice, Rewriter, replace, word_spans
from paraphrase_training.generation.variants import Family, Variant

Edit = tuple[str, Callable[[], Iterable[str]]]
# Kinds that fit few sentences are preferred where they do fit.
WEIGHTS = {
    "roles": 5,
    "passive": 12,
    "negated-antonym": 8,
    "order": 5,
    "conjuncts": 5,
    "number": 3,
    "rounding": 6,
    "unit": 2,
    "question": 2,
    "antonym": 2,
    "date": 2,
}
PUBLIC_THESAURUS_SHARE = 0.15
PREDICATES: dict[Language, list[tuple[str, str]]] = {
    "en": [(r"\b(is|are|was|were) $", r"\1 not "), (r"\b(is|are|was|were)( not|n't) $", r"\1 ")],
    "ru": [(r"\b(?<!не )(был[аио]?|будет) $", r"не \1 "), (r"\bне $", "")],
    "zh": [("(?<![不是])很$", "并不"), ("(?<![也都是])并?不$", "很")],
}
# "Not terrible" is far from "excellent".
EXTREME = re.compile(
    "great|excellent|wonderful|superb|terrible|awful|dreadful|horrible|huge|enormous|massive|tiny|early|late|"
    "отличн|прекрасн|замечательн|ужасн|отвратительн|огромн|громадн|гигантск|крошечн"
)
NEGATED = re.compile(r"\b(not|no|never|не|нет|ни\w*)\b|n't|[不没未无?]", re.I)
ENGLISH_SUBJECT = re.compile(r"(I|[Hh]e|[Ss]he|[Ww]e|[Tt]hey|(The|A) \w+|[A-Z]\w+( [A-Z]\w+)?) (also )?")


class Editor:
    def __init__(
        self, rewriter: Rewriter, common: CommonWords, language: Language, rng: random.Random
    ) -> None:
        self.rewriter, self.common, self.language, self.rng = rewriter, common, language, rng

    def family(self, base: Base) -> Family:
        text, tree = base.text, base.tree
        family = Family(text)
        if base.partner:
            family.rewording, family.rewording_label = base.partner, base.partner_label
        else:
            family.rewording = self.reword(text, tree)
        if not family.rewording:
            return family
        flips = (self.flip(text, tree) for _ in range(1 + (self.rng.random() < 0.3)))
        family.flips = list(dict.fromkeys(flip for flip in flips if flip))
        if family.flips and self.rng.random() < 0.75:
            family.reworded_flip = self.reword(family.flips[0].text)
        if base.partner_label == "precise":
            family.near = self.near(text, tree)
        return family

    def reword(self, text: str, tree: trees.Tree | None = None) -> Variant | None:
        """One to three edits that keep the meaning."""
        first = latest = self._one(self._rewordings(text, tree), text)
        for _ in range(self.rng.choice([0, 1, 1, 2])):
            latest = latest and (self._one(self._rewordings(latest.text, None), text) or latest)
        return first and latest and Variant(latest.text, first.kind)

    def flip(self, text: str, tree: trees.Tree | None = None) -> Variant | None:
        language, rng = self.language, self.rng
        public = language == "en" and rng.random() < PUBLIC_THESAURUS_SHARE
        edits: list[Edit] = [
            *self._rules(text, "non"),
            ("antonym", partial(self._substitute, text, self.rewriter.antonyms, public)),
            ("noun", partial(self._other_nouns, text)),
            ("number", partial(numbers.changed_figures, text, language, rng)),
            ("name", partial(names.other_names, text, language, rng)),
            ("roles", partial(names.swapped_names, text, language)),
            ("negation", partial(self._negated_verb, text)),
        ]
        return self._one([*edits, ("roles", partial(trees.swapped_roles, tree))] if tree else edits, text)

    def near(self, text: str, tree: trees.Tree | None = None) -> Variant | None:
        edits = self._rules(text, "near")
        edits.append(("rounding", partial(numbers.rounded_figures, text, self.language, self.rng)))
        return self._one([*edits, ("detail", partial(trees.dropped_details, tree))] if tree else edits, text)

    def _rewordings(self, text: str, tree: trees.Tree | None) -> list[Edit]:
        # The Russian thesauri mark no senses, and too many of their synonyms would change the meaning.
        language, public = self.language, self.language != "ru" and self.rng.random() < PUBLIC_THESAURUS_SHARE
        edits: list[Edit] = [
            *self._rules(text, "precise"),
            ("synonym", partial(self._substitute, text, self.rewriter.synonyms, public)),
            ("negated-antonym", partial(self._negated_antonyms, text)),
            ("number", partial(numbers.respelled_figures, text, language)),
            ("conjuncts", partial(names.swapped_conjuncts, text, language)),
        ]
        if tree:
            edits.append(("passive", partial(trees.passives, tree)))
            edits.append(("order", partial(trees.reorderings, tree)))
            edits.append(("conjuncts", partial(trees.swapped_conjuncts, tree)))
        return edits

    def _one(self, edits: list[Edit], unlike: str) -> Variant | None:
        """Tries the edits in a weighted random order, and takes the first that fits."""
        for kind, edit in sorted(edits, key=lambda edit: self.rng.expovariate(WEIGHTS.get(edit[0], 1))):
            if texts := [text for text in edit() if text != unlike]:
                return Variant(self.rng.choice(texts), kind)
        return None

    def _rules(self, text: str, label: str) -> list[Edit]:
        sections = rules(self.language)[label].items()
        return [
            (kind, partial(apply_rules, text, self.language, section, self.rng)) for kind, section in sections
        ]

    def _substitute(self, text: str, find: Callable[..., list[Choice]], public: bool) -> Iterator[str]:
        for choice in find(text, self.language, public=public):
            # The public thesauri abound in rare words and senses; the corpus says which words are alive.
            forms = [
                form for form in choice.forms if form not in text and (not public or form in self.common)
            ]
            is_function_word = public and self.language == "en" and choice.end - choice.start < 5
            if forms and not is_function_word:
                yield replace(text, choice.start, choice.end, self.rng.choice(forms))

    def _negated_antonyms(self, text: str) -> Iterator[str]:
        """An adjective that ends its clause: "is open" as "is not closed", or the other way round."""
        for choice in self.rewriter.antonyms(text, self.language, public=False):
            if (
                choice.part == "adj"
                and not EXTREME.match(text, choice.start)
                and text[choice.end : choice.end + 1] in ",.。!"
            ):
                for pattern, new in PREDICATES[self.language]:
                    before, found = re.subn(pattern, new, text[: choice.start])
                    if found:
                        yield before + self.rng.choice(choice.forms) + text[choice.end :]

    def _other_nouns(self, text: str) -> Iterator[str]:
        choices = self.rewriter.synonyms(text, self.language, public=True)
        return self.common.other_nouns(text, {form for choice in choices for form in choice.forms}, self.rng)

    def _negated_verb(self, text: str) -> list[str]:
        """Negates the first finite verb, which takes grammar that no pattern holds."""
        if NEGATED.search(text):
            return []
        subject = ENGLISH_SUBJECT.match(text)
        for start, end in word_spans(text, self.language):
            word, new = text[start:end], ""
            if self.language == "ru" and word.islower() and parse_russian(word)[0].tag.POS == "VERB":
                new = f"не {word}"
            elif (
                self.language == "zh"
                and len(word) == 2
                and text[end : end + 1] == "了"
                and text[end + 1 : end + 2].isalpha()
            ):
                new, end = self.rng.choice(["没有", "并未", "没"]) + word, end + 1
            elif self.language == "en" and subject and start == subject.end():
                options = readings(word, "en")
                verbs = [
                    r for r in options if r.tag in ("VBD", "VBZ") and r.lemma not in ("be", "have", "do")
                ]
                if verbs and (verbs[0].tag == "VBD" or len(options) == 1):
                    do = "did" if verbs[0].tag == "VBD" else "does"
                    new = do + self.rng.choice([" not ", "n't "]) + verbs[0].lemma
            if new:
                return [text[:start] + new + text[end:]]
        return []
