"""What a report says. The web page makes the same object for a folder, in `api/static/folder.js`."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from pydantic import Field

from paraphrase import __version__
from paraphrase.mining.results import Findings, SharedTemplate, Unit
from paraphrase.options import MinGrade, Options
from paraphrase.results import ArticleVerdict, Result, Verdict


class Named(NamedTuple):
    name: str
    text: str


class Pair(Result):
    """`a` and `b` are keys of the report's `names` and `texts`."""

    a: int
    b: int
    verdict: ArticleVerdict | Verdict


class Search(Result):
    """What was looked for in a collection."""

    count: int
    against_count: int | None
    passages: bool
    templates: Sequence[SharedTemplate]


class Report(Result):
    title: str
    made: datetime = Field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))
    version: str = __version__
    unit: Unit
    min_grade: MinGrade
    threshold: float
    has_template: bool
    search: Search | None = Field(default=None, description="None for two texts alone.")
    names: Mapping[int, str]
    texts: Mapping[int, str] = Field(description="Only those in a pair: a report is passed on to others.")
    pairs: Sequence[Pair]
    refused: Sequence[str] = Field(default=(), description="A line for each text that was not compared.")
    notes: Sequence[str] = Field(default=(), description="A line for each doubt about a text that was.")


def report_on_pair(a: Named, b: Named, verdict: Verdict, options: Options, notes: Sequence[str]) -> Report:
    return Report(
        title=f"{a.name} and {b.name}",
        unit="article" if isinstance(verdict, ArticleVerdict) else "sentence",
        min_grade=options.min_grade,
        threshold=options.threshold,
        has_template=bool(options.ignore),
        names={0: a.name, 1: b.name},
        texts={0: a.text, 1: b.text},
        pairs=[Pair(a=0, b=1, verdict=verdict)],
        notes=notes,
    )


def report_on_findings(
    title: str,
    own: Sequence[Named],
    against: Sequence[Named] | None,
    findings: Findings,
    *,
    unit: Unit,
    passages: bool,
    options: Options,
    refused: Sequence[str],
    notes: Sequence[str],
) -> Report:
    named, offset = [*own, *(against or ())], 0 if against is None else len(own)
    pairs = [Pair(a=each.index_a, b=offset + each.index_b, verdict=each) for each in findings.pairs]
    paired = {key for pair in pairs for key in (pair.a, pair.b)}
    read = set(range(len(own))) - {each.index for each in findings.skipped if each.field == "texts"}
    n_against = (
        None if against is None else len(against) - sum(e.field == "against" for e in findings.skipped)
    )
    # An essay that overlaps with none is named as such. A million such lines are not.
    listed = paired | read if unit == "article" else paired
    return Report(
        title=title,
        unit=unit,
        min_grade=options.min_grade,
        threshold=options.threshold,
        has_template=bool(options.ignore),
        search=Search(
            count=len(read), against_count=n_against, passages=passages, templates=findings.templates
        ),
        names={key: named[key].name for key in sorted(listed)},
        texts={key: named[key].text for key in sorted(paired)},
        pairs=pairs,
        refused=refused,
        notes=notes,
    )
