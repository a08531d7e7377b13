"""English numerals."""

import regex

from paraphrase.text.numbers.numerals import Numerals, by_value

_TENS = range(20, 100, 10)

ENGLISH = Numerals(
    cardinals=by_value(
        range(20),
        """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen""",
    )
    | by_value(_TENS, "twenty thirty forty fifty sixty seventy eighty ninety"),
    ordinals=by_value(
        range(1, 20),
        """first second/twice third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
        fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth""",
    )
    | by_value(_TENS, "twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth"),
    scales={
        "dozen": 12,
        "hundred": 100,
        "thousand": 1e3,
        "million": 1e6,
        "mln": 1e6,
        "billion": 1e9,
        "bln": 1e9,
        "bn": 1e9,
        "trillion": 1e12,
    },
    suffixes={"k": 1e3, "m": 1e6, "mn": 1e6, "b": 1e9, "tn": 1e12},
    figure=regex.compile(r"(?P<whole>\d{1,3}(?:,\d{3})+|\d+)(?:\.(?P<fraction>\d+))?"),
    afternoon=regex.compile(r"(?i) ?p\.?m\b\.?|(?: o'clock)? in the (?:afternoon|evening)"),
    idiom=regex.compile(
        r"""(?ix)
        (?<=\b(?:no|the|this|that|which|any|every|each|some|another|new|other)[ -])one\b
        | one(?:[ ](?:of|another|can|should|must|who)\b|'s)
        | (?<=\b(?:a|per|one|\d+)[ -])second\b | (?<=\bat[ ])first\b | first(?:,|[ ]of[ ]all)
        """
    ),
)
