"""Draws a scene from the grammar, with its rewordings, flips and near misses."""

import random
from dataclasses import replace

from paraphrase.options import Language
from paraphrase_training.generation import figures
from paraphrase_training.generation.grammar import amounts
from paraphrase_training.generation.grammar.amounts import Amount
from paraphrase_training.generation.grammar.frames import TOPIC_CLASSES, Frame, class_of, frames
from paraphrase_training.generation.grammar.vocabulary import LANGUAGES, Entry, vocabulary
from paraphrase_training.generation.grammar.wording import Scene, Wording
from paraphrase_training.generation.noise import add_filler
from paraphrase_training.generation.variants import Family, Variant

TRANSLATED_SHARE = 0.16
FILLER_SHARE = 0.12
DATE_CLASSES = {"detail", "weekday", "month"}


def grammar_family(language: Language, rng: random.Random) -> Family:
    frame = rng.choices(frames(), [int(frame.options.get("weight", 1)) for frame in frames()])[0]
    return Stage(frame, language, rng).family()


class Stage:
    """One frame on one topic."""

    def __init__(self, frame: Frame, language: Language, rng: random.Random) -> None:
        self.frame, self.rng = frame, rng
        self.topic = rng.choice(frame.topics)
        self.wording = Wording(language, rng)
        others = [other for other in LANGUAGES if other != language]
        self.translation = rng.choice(others) if rng.random() < TRANSLATED_SHARE else None
        self.local_names = not self.translation and rng.random() < 0.35

    def family(self) -> Family:
        scene = self.draw_scene()
        family = Family(self._say(scene, self.wording))
        family.rewording = self._reword(scene, self.wording, family.base)
        for index in range(1 + (self.rng.random() < 0.4)):
            flipped, kind = self._flip(scene)
            wording = self.wording.varied(self.rng.choice([0, 0, 0, 0.5]))
            family.flips.append(Variant(self._say(flipped, wording), kind))
            if index == 0 and self.rng.random() < 0.75:
                family.reworded_flip = self._reword(flipped, wording, family.flips[0].text)
        if near := self._near(scene):
            family.near = Variant(self._say(near[0], self.wording.varied(self.rng.choice([0, 0.6]))), near[1])
        return family

    def draw_scene(self) -> Scene:
        values: dict[str, Entry | Amount] = {}
        has_detail = "detail" in self.frame.options and self.rng.random() < 0.45
        for slot in [*self.frame.slots, *["detail"] * has_detail]:
            if slot in amounts.DRAWS:
                values[slot] = amounts.draw_amount(slot, self.rng)
            else:
                values[slot] = self.rng.choice([e for e in self._entries(slot) if e not in values.values()])
        return Scene(self.rng.choice(self.frame.meanings), values)

    def _entries(self, slot: str) -> list[Entry]:
        name = self.frame.options["detail"] if slot == "detail" else class_of(slot)
        if name == "person" and self.local_names:
            name = "local"
        return vocabulary()[f"{self.topic}.{name}" if name in TOPIC_CLASSES else name]

    def _say(self, scene: Scene, wording: Wording) -> str:
        text = wording.say(scene)
        if "chat" in self.frame.options and self.rng.random() < FILLER_SHARE:
            return add_filler(text, wording.language, self.rng)
        return text

    def _reword(self, scene: Scene, wording: Wording, said: str) -> Variant | None:
        if self.translation:
            return Variant(self._say(scene, Wording(self.translation, self.rng)), "translation")
        for _ in range(6):
            swap = "symmetric" in self.frame.options and self.rng.random() < 0.7
            other = wording.varied(self.rng.choice([0, 0.5, 1]))
            if not swap and self.rng.random() < 0.7:
                other.choices["template"] = self.rng.random()
            text = self._say(self._swapped(scene) if swap else scene, other)
            if text != said:
                return Variant(text, self.frame.kind)
        return None

    def _twins(self, scene: Scene) -> list[str]:
        return [class_of(slot) for slot in scene.meaning.slots if slot.endswith("2")]

    def _swapped(self, scene: Scene) -> Scene:
        name, values = self.rng.choice(self._twins(scene)), dict(scene.values)
        values[f"{name}1"], values[f"{name}2"] = values[f"{name}2"], values[f"{name}1"]
        return replace(scene, values=values)

    def _flip(self, scene: Scene) -> tuple[Scene, str]:
        if self._twins(scene) and "symmetric" not in self.frame.options and self.rng.random() < 0.55:
            return self._swapped(scene), "roles"
        others = [meaning for meaning in self.frame.meanings if meaning is not scene.meaning]
        slots = [slot for slot in scene.values if slot in scene.meaning.slots or slot == "detail"]
        if others and (not slots or self.rng.random() < 0.55):
            meaning = self.rng.choice(others)
            return replace(scene, meaning=meaning), meaning.kind
        stressed = {*amounts.DRAWS, "verb", "act", "state", "quality", "emoji", "icon"}
        slot = self.rng.choices(slots, [3 if slot in stressed else 1 for slot in slots])[0]
        value, kind = self._other_value(scene, slot)
        return replace(scene, values=scene.values | {slot: value}), kind

    def _other_value(self, scene: Scene, slot: str) -> tuple[Entry | Amount, str]:
        value = scene.values[slot]
        if isinstance(value, Amount):
            return amounts.conflicting_amount(slot, value, self.rng)
        kind = "emoji" if slot in ("emoji", "icon") else "date" if class_of(slot) in DATE_CLASSES else "name"
        if value.opposite and (slot == "emoji" or self.rng.random() < 0.8):
            return value.opposite, "antonym" if kind == "name" else kind
        entries = self._entries(slot)
        # An entry that shares a word with this one would not conflict with it.
        free = [
            entry
            for entry in entries
            if entry not in scene.values.values()
            and not any(set(entry.words[language]) & set(value.words[language]) for language in LANGUAGES)
        ]
        weights = [1 / abs(entries.index(entry) - entries.index(value)) for entry in free]
        return self.rng.choices(free, weights)[0], kind

    def _near(self, scene: Scene) -> tuple[Scene, str] | None:
        for slot in scene.meaning.slots:
            value = scene.values[slot]
            if (
                isinstance(value, Amount)
                and slot in amounts.ROUNDABLE
                and (near := figures.rounded(value.value))
            ):
                rounder = value._replace(value=near, is_rounded=True)
                return replace(scene, values=scene.values | {slot: rounder}), "rounding"
        if "detail" not in self.frame.options:
            return None
        values = dict(scene.values)
        if values.pop("detail", None) is None:
            values["detail"] = self.rng.choice(self._entries("detail"))
        return replace(scene, values=values), "detail"
