"""A LangChain cache that also answers a question asked in other words.

set_llm_cache(ParaphraseCache(Detector().collection("answers")))
"""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from langchain_core.caches import BaseCache
from langchain_core.messages import message_to_dict, messages_from_dict
from langchain_core.outputs import ChatGeneration, Generation

from paraphrase import InputError


class ParaphraseCache(BaseCache):
    """For chat models. Take `threshold` from `paraphrase measure` on your own prompts."""

    def __init__(self, collection: Any, threshold: float = 0.8, seconds: float = 24 * 60 * 60) -> None:
        self.collection, self.threshold, self.seconds = collection, threshold, seconds

    def lookup(self, prompt: str, llm_string: str) -> list[Generation] | None:
        if not (asked := _question_and_scope(prompt, llm_string)):
            return None
        question, scope = asked
        try:
            hits = self.collection.search(
                question, scope=scope, min_grade="precise", threshold=self.threshold
            )
        except InputError:  # too long for a sentence, say
            return None
        for hit in hits:
            # A translated question means the same, but its answer is in the wrong language.
            if hit.is_paraphrase and hit.language != "mixed" and not hit.warnings:
                return [ChatGeneration(message=message) for message in messages_from_dict(hit.data)]
        return None

    def update(self, prompt: str, llm_string: str, return_val: Sequence[Generation]) -> None:
        if asked := _question_and_scope(prompt, llm_string):
            question, scope = asked
            data = [message_to_dict(each.message) for each in return_val if isinstance(each, ChatGeneration)]
            entry = {"id": _hash(asked), "text": question, "scope": scope, "data": data}
            self.collection.add(entry | {"expires_in": self.seconds})

    def clear(self, **kwargs: Any) -> None:
        self.collection.delete([stored.id for stored in self.collection.texts()])


def _question_and_scope(prompt: str, llm_string: str) -> tuple[str, str] | None:
    """The user's last message may be reworded. The model and the rest of the conversation may not."""
    try:
        *earlier, last = (message["kwargs"] for message in json.loads(prompt))
    except (ValueError, TypeError, KeyError):  # not a chat
        return None
    if last.get("type") != "human" or not isinstance(last.get("content"), str):
        return None
    return last["content"], _hash([llm_string, earlier])


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
