"""Requests for the OpenAPI document."""

from typing import Any

Examples = dict[str, dict[str, Any]]

ENGLISH = {
    "text_a": "The company bought the startup last year.",
    "text_b": "Last year the firm acquired the startup.",
}
CHINESE = {"text_a": "怎样才能学好英语？", "text_b": "如何把英语学好？"}
RUSSIAN = {
    "text_a": "В Москве открыли новую станцию метро.",
    "text_b": "Новая станция метро открылась в Москве.",
}

SENTENCE: Examples = {
    "English": ENGLISH,
    "Chinese": CHINESE,
    "Russian": RUSSIAN,
    "With evidence": {
        "text_a": "The council approved a budget of $2 million.",
        "text_b": "The council did not approve a budget of $3 million.",
        "min_grade": "precise",
        "explain": True,
    },
}

BATCH: Examples = {"Three languages": {"pairs": [ENGLISH, CHINESE, RUSSIAN]}}

ARTICLE: Examples = {
    "A rewrite": {
        "text_a": "Heavy rain flooded the old town on Monday. About 200 people left their homes. "
        "The mayor promised to repair the dam before winter.",
        "text_b": "On Monday the old town was flooded by heavy rain. Some 200 residents had to leave home. "
        "The dam will be repaired before winter, the mayor said.",
    }
}

MINE: Examples = {
    "One collection": {"texts": [*ENGLISH.values(), "Heavy rain flooded the old town.", *RUSSIAN.values()]},
    "Against an archive": {
        "texts": [ENGLISH["text_a"], CHINESE["text_a"]],
        "against": [CHINESE["text_b"], RUSSIAN["text_b"], ENGLISH["text_b"]],
    },
}

COLLECTION: Examples = {"Sentences": {}, "Articles": {"unit": "article", "ignore": ["History 101, essay 2"]}}

ADD: Examples = {
    "Tickets": {
        "texts": [
            {"id": "T-1", "text": "Unable to log into Atlas", "data": {"status": "open"}},
            {"id": "T-2", "text": "The invoice shows the wrong address", "scope": "acme", "expires_in": 3600},
        ]
    }
}

SEARCH: Examples = {"A new ticket": {"text": "I can't sign in to Atlas", "top_k": 3}}

_CANDIDATES = ["Heavy rain flooded the old town.", ENGLISH["text_b"]]
RERANK: Examples = {
    "Cohere and Jina": {"query": ENGLISH["text_a"], "documents": _CANDIDATES, "top_n": 1},
    "Text Embeddings Inference": {"query": ENGLISH["text_a"], "texts": _CANDIDATES},
}
