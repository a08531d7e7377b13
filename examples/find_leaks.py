"""Finds the test items that are in the training data too, reworded or not.

    python examples/find_leaks.py train.txt test.txt

Each file has a text on each line.
"""

import sys
from pathlib import Path

from paraphrase import Detector


def find_leaks(training_file: str, test_file: str) -> None:
    training, test = (Path(file).read_text("utf-8-sig").splitlines() for file in (training_file, test_file))
    with Detector() as detector:
        findings = detector.mine(test, against=training, min_grade="precise")
    for pair in findings.pairs:
        print(f"{pair.probability:.2f}  test {pair.index_a + 1}: {test[pair.index_a]}")
        print(f"      training {pair.index_b + 1}: {training[pair.index_b]}")
    for skipped in findings.skipped:
        file = test_file if skipped.field == "texts" else training_file
        print(f"Not checked: {file}, line {skipped.index + 1}: {skipped.detail}")
    print(f"Leaked: {len({pair.index_a for pair in findings.pairs})} of {len(test)} test items.")


if __name__ == "__main__":
    find_leaks(*sys.argv[1:])
