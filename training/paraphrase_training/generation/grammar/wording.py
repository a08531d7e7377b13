"""Puts a scene into words."""

import random
import re
from dataclasses import dataclass, field

from paraphrase.options import Language
from paraphrase_training.generation.grammar.amounts import Amount, say_amount, say_quantity
from paraphrase_training.generation.grammar.frames import Meaning
from paraphrase_training.generation.grammar.phrases import english_phrase, gender_of, russian_phrase
from paraphrase_training.generation.grammar.vocabulary import Entry
from paraphrase_training.generation.rewriting import mend_articles

ALTERNATIVES = re.compile(r"\(([^()]*)\)")
SLOT = re.compile(r"\{([^{}:@]+)(?::([^{}@]+))?(?:@(\w+))?\}")
ENDING = re.compile(r"[.?。]?$")
RUSSIAN_CLUSTERS = re.compile(r"\b([Вв](?= (?:Фр|вт))|[Сс](?= (?:с[тчр]|вт)))")


@dataclass(frozen=True)
class Scene:
    """What is said: a meaning, its slots' values, and perhaps a side detail under the slot `detail`."""

    meaning: Meaning
    values: dict[str, Entry | Amount]


@dataclass
class Wording:
    """How it is said. Each choice is remembered, so two scenes in one wording make a minimal pair."""

    language: Language
    rng: random.Random
    choices: dict[str, float] = field(default_factory=dict)

    def pick(self, key: str, options: list[str]) -> str:
        return options[int(self.choices.setdefault(key, self.rng.random()) * len(options))]

    def varied(self, share: float) -> "Wording":
        """A wording that makes about `share` of the choices anew."""
        kept = {key: choice for key, choice in self.choices.items() if self.rng.random() >= share}
        return Wording(self.language, self.rng, kept)

    def say(self, scene: Scene) -> str:
        template = self.pick("template", scene.meaning.templates[self.language])
        template = self._place_detail(template) if "detail" in scene.values else template
        template = ALTERNATIVES.sub(lambda match: self.pick(match[1], match[1].split("|")), template)
        text = SLOT.sub(lambda match: self._fill(scene, *match.groups()), template.replace("~", ""))
        text = " ".join(text.split())
        if self.language == "ru":
            text = RUSSIAN_CLUSTERS.sub(r"\1о", text).replace("ё", "е").replace("..", ".")
        return mend_articles(text[0].upper() + text[1:])

    def _place_detail(self, template: str) -> str:
        places = ["inside"] if "~" in template else []
        if self.language == "zh":
            places.append("start")
        else:
            places += ["end"] if template.endswith("?") or not self._can_lead(template) else ["end", "start"]
        place = self.pick("place", places)
        if place == "inside":
            return template.replace("~", "{detail}")
        if place == "end":
            return ENDING.sub(r" {detail}\g<0>", template, count=1)
        if self.language == "zh":
            return "{detail}" + template
        lowered = re.sub(r"(^\(?|\|)(?!I\b)(\w)", lambda match: match[1] + match[2].lower(), template)
        return "{detail} " + lowered

    @staticmethod
    def _can_lead(template: str) -> bool:
        return not re.match(r"\(?(Please|Kindly|Пожалуйста|In the|В финале)", template)

    def _fill(self, scene: Scene, name: str, form: str | None, agrees_with: str | None) -> str:
        forms = form.split(",") if form else []
        value = scene.values.get(name)
        if isinstance(value, Amount):
            return say_amount(name, value, self.language, self.pick)
        if value and value.opposite and "opposite" in forms:
            value, forms = value.opposite, forms[1:]
        measure, _, word = (self._word(value) if value else name).rpartition("+")
        if isinstance(count := scene.values.get("count"), Amount) and "counted" in forms:
            return say_quantity(count.value, measure + word, self.language, self.pick)
        if self.language == "zh":
            return (measure or "个") + word if "measured" in forms else word
        if self.language == "en":
            return english_phrase(word, forms)
        noun = scene.values[agrees_with] if agrees_with else None
        return russian_phrase(word, forms, gender_of(self._word(noun)) if isinstance(noun, Entry) else None)

    def _word(self, entry: Entry) -> str:
        return self.pick(entry.words["en"][0], entry.words[self.language])
