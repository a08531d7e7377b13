"""English."""

from functools import partial

import regex

from paraphrase.text.languages.profile import Profile, Stanza, Stops
from paraphrase.text.languages.stemming import stem_by_script
from paraphrase.text.numerals import spaced
from paraphrase.text.numerals.digits import DECIMAL_POINT
from paraphrase.text.numerals.tables import Numerals, by_value
from paraphrase.text.wordlist import word_set

_NEGATIONS = word_set("""
    not n't no never none nobody nothing nowhere neither nor without cannot noone
    dont doesnt didnt isnt arent wasnt werent cant couldnt wont wouldnt shouldnt hasnt havent hadnt
    mustnt neednt aint
""")

_FUNCTION_WORDS = word_set("""
    a an the this that these those some any each every such another
    i me my mine we us our ours you your yours he him his she her hers it its they them their theirs
    myself yourself himself herself itself ourselves themselves
    who whom whose which what when where why how there here
    am is are was were be been being do does did have has had having
    will would shall should can could may might must ca wo sha ai 's 're 've 'll 'd 'm
    of in on at to for from by with about as into onto over under up down out off than through
    during between among upon within per via
    and or but so if then because while although though whether since also too very just please
""")

_TITLES = word_set("""
    mr mrs ms dr prof st mt ft sen rep gov gen col lt sgt capt cmdr maj adm rev hon pres supt messrs
    vs v cf e.g i.e approx dept p.s
""")

_ABBREVIATIONS = word_set("""
    jan feb mar apr jun jul aug sep sept oct nov dec inc corp co ltd bros jr sr ave blvd rd etc al
    fig figs vol pp ph.d calif fla
""")

_TENS = range(20, 100, 10)

_NUMERALS = Numerals(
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
    figure=DECIMAL_POINT,
    afternoon=regex.compile(r"(?i) ?p\.?m\b\.?|(?: o'clock)? in the (?:afternoon|evening)"),
    idiom=regex.compile(
        r"""(?ix)
        (?<=\b(?:no|the|this|that|which|any|every|each|some|another|new|other)[ -])one\b
        | one(?:[ ](?:of|another|can|should|must|who)\b|'s)
        | (?<=\b(?:a|per|one|\d+)[ -])second\b | (?<=\bat[ ])first\b | first(?:,|[ ]of[ ]all)
        """
    ),
)

PROFILE = Profile(
    code="en",
    decimal_comma=False,
    day_first=False,
    stem=stem_by_script,
    find_numbers=partial(spaced.find_numbers, numerals=_NUMERALS),
    is_numeral=_NUMERALS.spells,
    is_negation=_NEGATIONS.__contains__,
    function_words=_FUNCTION_WORDS,
    stops=Stops(
        titles=_TITLES,
        abbreviations=_ABBREVIATIONS,
        before_figures=word_set("no"),
        openers=_FUNCTION_WORDS | {"however", "meanwhile"},
    ),
    stanza=Stanza("en", "tokenize,pos,constituency"),
)
