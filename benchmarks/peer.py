"""The peers: the cosine of multilingual MiniLM embeddings, behind FastAPI.

`torch` is sentence-transformers as people run it. `int8` is the same model in ONNX Runtime with fused
attention and 8-bit weights, called with no wrapper in between.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np
import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel

from paraphrase.resources import available_cpus

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
EXPORT = Path(__file__).parent.parent / "runs/benchmarks/peer"
INT8_GRAPH = EXPORT / "int8.onnx"
MAX_TOKENS = 128
BATCH_SIZE = 32

Encoder = Callable[[list[str]], np.ndarray]


class Pair(BaseModel):
    text_a: str
    text_b: str


class Batch(BaseModel):
    pairs: list[Pair]


def torch_encoder() -> Encoder:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(MODEL, device="cpu", local_files_only=True)
    return lambda texts: model.encode(texts, batch_size=BATCH_SIZE, normalize_embeddings=True)


def int8_encoder() -> Encoder:
    import onnxruntime
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(EXPORT / "tokenizer.json"))
    tokenizer.enable_truncation(MAX_TOKENS)
    tokenizer.enable_padding()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = available_cpus()
    session = onnxruntime.InferenceSession(INT8_GRAPH, options, providers=["CPUExecutionProvider"])

    def encode_batch(texts: list[str]) -> np.ndarray:
        rows = tokenizer.encode_batch(texts)
        mask = np.array([row.attention_mask for row in rows])
        (states,) = session.run(None, {"ids": np.array([row.ids for row in rows]), "mask": mask})
        sums = np.einsum("btd,bt->bd", states, mask.astype(np.float32))
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)

    def encode(texts: list[str]) -> np.ndarray:
        order = np.argsort([len(text) for text in texts])
        groups = np.split(order, range(BATCH_SIZE, len(order), BATCH_SIZE))
        return np.concatenate([encode_batch([texts[index] for index in group]) for group in groups])[
            order.argsort()
        ]

    return encode


def create_app(encode: Encoder) -> FastAPI:
    app = FastAPI()

    def score(pairs: list[Pair]) -> list[dict[str, float]]:
        vectors = encode([text for pair in pairs for text in (pair.text_a, pair.text_b)])
        return [{"probability": cosine} for cosine in (vectors[::2] * vectors[1::2]).sum(axis=1).tolist()]

    @app.get("/ready")
    def ready() -> None: ...

    @app.post("/paraphrase/sentence")
    def sentence(pair: Pair) -> dict[str, float]:
        return score([pair])[0]

    @app.post("/paraphrase/sentence/batch")
    def batch(batch: Batch) -> dict[str, list[dict[str, float]]]:
        return {"results": score(batch.pairs)}

    score([Pair(text_a="Warm", text_b="up")])
    return app


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runtime", choices=["torch", "int8"])
    parser.add_argument("--port", type=int, required=True)
    arguments = parser.parse_args()
    encode = torch_encoder() if arguments.runtime == "torch" else int8_encoder()
    uvicorn.run(create_app(encode), host="127.0.0.1", port=arguments.port, access_log=False)


if __name__ == "__main__":
    main()
