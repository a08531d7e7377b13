import pytest
import torch

from paraphrase_training.fitting import Schedule, fit, shuffled_batches
from paraphrase_training.grading import Calibration, allowed_grades, grade_loss

INPUTS = torch.linspace(-1, 1, 40)[:, None]


def train(checkpoint, optimiser, *, stop_at=None, values=None):
    torch.manual_seed(0)
    network = torch.nn.Sequential(torch.nn.Linear(1, 8), torch.nn.Dropout(0.1), torch.nn.Linear(8, 1))
    seen = []

    def loss(rows):
        return (network(INPUTS[rows]) - 3 * INPUTS[rows]).square().mean()

    def validate():
        seen.append(network[0].weight.clone())
        if len(seen) == stop_at:
            raise KeyboardInterrupt
        return values[len(seen) - 1] if values else loss(slice(None)).item()

    fit(
        network,
        batches=lambda rng: shuffled_batches([0] * 40, 10, rng),
        loss=loss,
        validate=validate,
        schedule=Schedule(epochs=4, optimiser=optimiser, learning_rate=0.05),
        checkpoint=checkpoint,
        seed=1,
    )
    return network[0].weight, seen


@pytest.mark.parametrize("optimiser", ["adamw", "adadelta", "lbfgs"])
def test_a_stopped_run_resumes_to_the_same_weights(tmp_path, optimiser):
    unbroken, _ = train(tmp_path / "whole.pt", optimiser)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "broken.pt", optimiser, stop_at=3)
    resumed, epochs = train(tmp_path / "broken.pt", optimiser)
    assert len(epochs) == 2
    assert torch.equal(resumed, unbroken)


def test_the_best_epoch_is_kept_and_not_the_last(tmp_path):
    kept, epochs = train(tmp_path / "run.pt", "adamw", values=[3, 1, 2, 2])
    assert torch.equal(kept, epochs[1])
    assert not torch.equal(kept, epochs[3])


def test_a_two_way_yes_is_content_with_either_precise_or_near():
    logits = torch.tensor([[9.0, 9.0], [9.0, -9.0], [-9.0, 0.0]])
    assert (grade_loss(logits, allowed_grades(["yes"] * 3)) < 0.01).tolist() == [True, True, False]
    assert (grade_loss(logits, allowed_grades(["inexact"] * 3)) < 0.01).tolist() == [False, True, True]


def test_calibration_tames_an_overconfident_network():
    logits = torch.tensor([[8.0, 0.0]] * 500 + [[-8.0, 0.0]] * 500)
    labels = ["yes"] * 400 + ["non"] * 450 + ["yes"] * 150
    calibration = Calibration()
    calibration.fit(logits, allowed_grades(labels))
    assert (1 - calibration(logits[[0, -1]])[:, 2]).tolist() == pytest.approx([0.8, 0.3], abs=0.01)
