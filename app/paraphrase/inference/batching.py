"""Padding examples into batches, and choosing which go together."""

from collections.abc import Iterator, Sequence

import numpy as np

from paraphrase.inference.runtime import Feeds, Graph, Runtime

TOKEN_BUDGET = 8192


def pad(examples: Sequence[Feeds]) -> dict[str, np.ndarray]:
    """Stack each named array along a new first axis, filling every axis with zeros on the right."""
    if len(examples) == 1:
        return {name: array[None] for name, array in examples[0].items()}
    batch = {}
    for name, first in examples[0].items():
        arrays = [example[name] for example in examples]
        shape = [max(sizes) for sizes in zip(*(array.shape for array in arrays), strict=True)]
        batch[name] = np.zeros((len(arrays), *shape), first.dtype)
        for row, array in enumerate(arrays):
            batch[name][row, ...][tuple(map(slice, array.shape))] = array
    return batch


def by_token_budget(lengths: Sequence[int], budget: int = TOKEN_BUDGET) -> Iterator[list[int]]:
    """Indexes of like length, as many at a time as fit the budget once padded."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def run_each(
    graph: Graph, runtime: Runtime, examples: Sequence[Feeds], lengths: Sequence[int], cpu_budget: int = 0
) -> list[list[np.ndarray]]:
    """Each example's outputs, perhaps still padded.

    A batch moves floats in their last digits. By default the CPU takes one example at a time, for outputs
    that are then compared, where that could turn a tie.
    """
    batches = by_token_budget(lengths, TOKEN_BUDGET if runtime.batched else cpu_budget)
    results: list[list[np.ndarray]] = [[] for _ in examples]
    for indexes in batches:
        outputs = graph.run(pad([examples[index] for index in indexes]))
        for row, index in enumerate(indexes):
            results[index] = [output[row] for output in outputs]
    return results
