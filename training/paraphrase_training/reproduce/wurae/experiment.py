"""One corpus, and the runs on it. All seeds share the frozen vectors, and no run is done twice."""

from dataclasses import dataclass, field

import numpy as np

from paraphrase.inference.runtime import Feeds
from paraphrase.inference.word_vectors import WordVectors
from paraphrase_training import metrics
from paraphrase_training.articles.examples import Split
from paraphrase_training.fitting import Schedule
from paraphrase_training.networks.classifier import ClassifierShape
from paraphrase_training.reproduce.memory import remembered
from paraphrase_training.reproduce.wurae.ablation import Branches, Example, fit_classifier, logits_of
from paraphrase_training.reproduce.wurae.corpus import Corpus
from paraphrase_training.reproduce.wurae.phrases import Composition, encode
from paraphrase_training.run import Run


@dataclass
class Experiment:
    run: Run
    corpus: Corpus
    vectors: WordVectors
    shape: ClassifierShape
    schedule: Schedule
    has_articles: bool
    _examples: dict[Composition, dict[Split, list[Example]]] = field(default_factory=dict)

    @property
    def truth(self) -> np.ndarray:
        return np.array([row.is_paraphrase for row in self.corpus.splits["test"]])

    def probabilities(self, branches: Branches, composition: Composition, seed: int) -> np.ndarray:
        """For the test pairs, from a classifier trained with this seed."""
        shape, run = branches.of(self.shape), self.run
        name = "+".join(branch for branch, is_on in branches._asdict().items() if is_on)
        inputs = self.corpus.name, composition, run.recipe.wurae, shape, self.schedule
        checkpoint = run.scratch(f"{name}-seed{seed}", *inputs)

        def compute() -> list[float]:
            examples = self.examples(composition)
            training, validation = examples["train"], examples["validation"]
            network = fit_classifier(
                shape, training, validation, schedule=self.schedule, checkpoint=checkpoint, seed=seed
            )
            return logits_of(network, examples["test"]).sigmoid().tolist()

        return np.array(remembered(checkpoint.with_suffix(".json"), compute))

    def root_auc(self, composition: Composition) -> float:
        """How well the cosine of two sentences' vectors ranks the test pairs, with no classifier."""

        def compute() -> float:
            test = self.examples(composition)["test"]
            cosines = [each.a["phrases"][-1] @ each.b["phrases"][-1] for each in test]
            return metrics.auc(self.truth, np.array(cosines))

        path = self.run.scratch("roots", self.corpus.name, composition, self.run.recipe.wurae, suffix=".json")
        return float(remembered(path, compute))

    def examples(self, composition: Composition) -> dict[Split, list[Example]]:
        if composition not in self._examples:
            self._examples[composition] = self._make_examples(composition)
        return self._examples[composition]

    def _make_examples(self, composition: Composition) -> dict[Split, list[Example]]:
        splits = self.corpus.splits
        indexes = sorted({index for rows in splits.values() for row in rows for index in row.a + row.b})
        encoded = zip(indexes, encode(self.run, self.corpus, self.vectors, composition, indexes), strict=True)
        if self.has_articles:
            # A copy lets the other phrases' memory go.
            roots = {index: each.phrases[-1].copy() for index, each in encoded}
        else:
            sentences = dict(encoded)

        def side(own: list[int]) -> Feeds:
            if self.has_articles:
                return {"units": np.array([roots[index] for index in own]), "length": np.array(len(own))}
            words, phrases = sentences[own[0]]
            return {"units": words, "phrases": phrases, "length": np.array(len(words))}

        # Standard scores, by the training pairs alone.
        features = np.array([row.features for row in splits["train"]])
        mean, deviation = features.mean(0), features.std(0)
        deviation[deviation < 1e-6] = 1
        return {
            split: [
                Example(side(a), side(b), answer, ((own - mean) / deviation).astype(np.float32))
                for a, b, answer, own in rows
            ]
            for split, rows in splits.items()
        }
