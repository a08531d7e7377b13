"""Choose the pairs of headlines that may be paraphrases, and write them as a sheet for voters."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from paraphrase.cli.table_flags import add_table_flags, table_options
from paraphrase.cli.wording import count, first_few
from paraphrase.documents.sources import read_source
from paraphrase.errors import InputError
from paraphrase.files.opening import read_text_file
from paraphrase.tables import check_output, open_table, write_table
from paraphrase.tables.names import plain

if TYPE_CHECKING:
    from paraphrase.corpus.candidates import Pair, Selection
    from paraphrase.text.lexicon import Lexicon


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="collected headlines, any table, or a text on each line"
    )
    parser.add_argument(
        "--output",
        required=True,
        metavar="SHEET",
        type=Path,
        help="a .xlsx, .csv, .tsv, .jsonl or .parquet file",
    )
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--model", metavar="NAME", help="choose with this model (default: by soft cosine)")
    either.add_argument(
        "--synonyms",
        metavar="FILE",
        type=Path,
        help="for the soft cosine: words of one meaning on each line (default: the bundle's dictionary)",
    )
    parser.add_argument("--threshold", type=float, metavar="0..1", help="the least score (default: 0.5)")
    parser.add_argument(
        "--random-share",
        type=float,
        default=0.05,
        metavar="0..1",
        help="pairs from under the threshold to add, for each one over it (default: 0.05)",
    )
    parser.add_argument("--seed", type=int, default=0, help="of the random pairs and the order (default: 0)")
    parser.add_argument(
        "--scores", action="store_true", help="add each pair's score and origin, which voters should not see"
    )
    add_table_flags(parser, text=True)


def run(arguments: argparse.Namespace) -> Iterator[str]:
    if not (0 <= arguments.random_share <= 1 and 0 <= (arguments.threshold or 0) <= 1):
        raise InputError("invalid_request", "--threshold and --random-share must be from 0 to 1.")
    inputs = [path for path in (arguments.file, arguments.synonyms) if path]
    check_output(arguments.output, inputs)
    _keep_votes(arguments.output)
    source = read_source(arguments.file, table_options(arguments), arguments.column)

    from paraphrase.corpus.candidates import by_soft_cosine, make_sheet, nearest_pairs, read_headlines
    from paraphrase.corpus.soft_cosine import SoftCosine

    headlines = read_headlines(source.texts)
    for index, cause in headlines.refused.items():
        source.refuse(source.places[index], cause)
    source.require(len(headlines.texts))
    cosine = SoftCosine(headlines.terms, _lexicon(arguments.synonyms))
    near = nearest_pairs(cosine, len(headlines.texts))
    if arguments.model:
        selection = _by_model(headlines.texts, arguments.model, arguments.threshold)
    else:
        selection = by_soft_cosine(cosine, near, arguments.threshold)
    sheet = make_sheet(headlines.texts, selection, near, arguments.random_share, arguments.seed)

    columns = ["text_a", "text_b", "vote", *(("score", "origin") if arguments.scores else ())]
    rows = (each._asdict() | {"vote": None, "score": round(each.score, 4)} for each in sheet)
    write_table(arguments.output, columns, rows, inputs=inputs)
    yield (
        f"Wrote {count(len(sheet), 'pair')} of {count(len(headlines.texts), 'headline')} "
        f"to {arguments.output}: {len(selection.chosen):,} scoring {selection.threshold:g} or more, "
        f"and {len(sheet) - len(selection.chosen):,} at random from under it."
    )
    yield "Give each voter a copy. A vote is 1 (the same meaning), 0 (similar) or -1 (different)."
    yield from first_few("Skipped", source.problems)


def _keep_votes(sheet: Path) -> None:
    try:
        table = open_table(sheet)
    except InputError:
        return
    columns = [name for name in table.columns if plain(name).startswith("vote")]
    if any(row.text(name).strip() for row in table for name in columns):
        raise InputError("unwritable_file", f"{sheet} has votes in it. Give --output another name.")


def _lexicon(synonyms: Path | None) -> "Lexicon":
    from paraphrase.corpus.soft_cosine import bundled_synonyms, read_synonyms

    return read_synonyms(read_text_file(synonyms).split("\n")) if synonyms else bundled_synonyms()


def _by_model(texts: list[str], model: str, threshold: float | None) -> "Selection":
    from paraphrase.corpus.candidates import Selection
    from paraphrase.detector import Detector
    from paraphrase.options import Options

    threshold = Options().threshold if threshold is None else threshold
    detector = Detector()
    findings = detector.mine(texts, model=model, threshold=threshold, progress=True)
    chosen = {(pair.index_a, pair.index_b): pair.probability for pair in findings.pairs}
    too_long = {each.index for each in findings.skipped}

    def score(pair: "Pair") -> float | None:
        if not too_long.isdisjoint(pair):
            return None
        return detector.compare(texts[pair[0]], texts[pair[1]], model=model).probability

    return Selection(chosen, score, threshold)
