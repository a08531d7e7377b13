import numpy as np

from paraphrase.graders.join import FEATURES, Join
from paraphrase_training.steps.deep import fit_join


def test_fitting_finds_the_weights_behind_labels_that_are_only_partly_known():
    rng = np.random.default_rng(0)
    true = Join(weights={"alike * any": (0.3, 0), "entails_less * any": (1, -0.5), "cosine * any": (0, 1)})
    features = rng.normal(0, 2, (6000, len(FEATURES)))
    drawn = (true.grades(features).cumsum(1) < rng.random((len(features), 1))).sum(1)
    allowed = np.eye(3, dtype=bool)[drawn]
    # Half of the pairs say only "paraphrase or not".
    allowed[::2, :2] = allowed[::2, :2].any(1, keepdims=True)
    np.testing.assert_allclose(fit_join(features, allowed).matrix, true.matrix, atol=0.2)
