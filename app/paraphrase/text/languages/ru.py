"""Russian, spelled without ё."""

from functools import partial

import regex

from paraphrase.text.languages.profile import Profile, Stanza, Stops
from paraphrase.text.languages.stemming import stem_by_script
from paraphrase.text.numerals import spaced
from paraphrase.text.numerals.tables import Numerals, by_value
from paraphrase.text.wordlist import word_set

_NEGATIONS = word_set("""
    не нет ни нельзя без безо нету никогда никто никого никому никем ничто ничего ничему ничем нигде
    никуда ниоткуда никак никакой никакая никакое никакие никакого никаких никаким никакую некому негде
    нечего невозможно
""")

_FUNCTION_WORDS = word_set("""
    в во на с со к ко у о об обо от ото из из-за из-под за по до для при про над под перед через между
    около среди и а но или либо да же ли бы ведь вот уже еще лишь только даже тоже также очень
    что чтобы как когда если то так там тут здесь где куда почему зачем потому поэтому хотя чем
    я меня мне мной ты тебя тебе тобой он его него ему нему им ним нем она ее нее ей ней ею оно
    мы нас нам нами вы вас вам вами они их них ими ними себя себе собой
    мой моя мое мои моего моей мою моих твой твоя твои наш наша наше наши нашего нашей наших
    ваш ваша ваше ваши свой своя свое свои своего своей свою своих своим своем
    этот эта это эти этого этой эту этих этим этом тот та те того той ту тех тем том
    который которая которое которые которого которой которую которых которым котором
    кто кого кому чего какой какая какое какие
    быть был была было были будет будут буду будем есть является являются пожалуйста
""")

_TITLES = word_set("""
    ул пер просп пл проф акад доц тов св ср напр пос дер оз ген англ лат франц
    т.е т.к т.н и.о
""")

_ABBREVIATIONS = word_set("г гг вв обл им нем см ст")

_BEFORE_FIGURES = word_set("стр рис кв корп тел табл ок")


def _decline(stems: dict[str, float], endings: str) -> dict[str, float]:
    """`-` stands for no ending."""
    return {stem + ending.strip("-"): value for stem, value in stems.items() for ending in endings.split()}


_TEENS = "одиннадцат двенадцат тринадцат четырнадцат пятнадцат шестнадцат семнадцат восемнадцат девятнадцат"
_FROM_NINE = by_value(range(9, 21), f"девят десят {_TEENS} двадцат") | {"тридцат": 30}
_SOFT = {"пят": 5, "шест": 6, "сем": 7, "восем": 8} | _FROM_NINE
_HUNDREDS = by_value(range(500, 1000, 100), "пят шест сем восем/восьм девят")

_CARDINALS = (
    {form: value for form, value in _decline(_SOFT, "ь и ью").items() if form != "семью"}  # also "family"
    | by_value(
        range(5),
        """ноль/нуль/нуля/ноля/нулю один/одна/одно/одного/одной/одному/одним/одном/одну
        два/две/двух/двум/двумя/двое/двоих/двоим три/трех/трем/тремя/трое/троих/троим
        четыре/четырех/четырем/четырьмя/четверо/четверых""",
    )
    | by_value(range(5, 9), "пятеро/пятерых шестеро/шестерых семеро/семерых восьми/восьмью")
    | by_value(
        range(40, 110, 10),
        """сорок/сорока пятьдесят/пятидесяти/пятьюдесятью шестьдесят/шестидесяти/шестьюдесятью
        семьдесят/семидесяти/семьюдесятью восемьдесят/восьмидесяти/восемьюдесятью
        девяносто/девяноста сто/ста""",
    )
    | by_value(
        range(200, 500, 100),
        """двести/двухсот/двумстам/двумястами/двухстах триста/трехсот/тремстам/тремястами/трехстах
        четыреста/четырехсот/четыремстам/четырьмястами/четырехстах""",
    )
    | _decline(_HUNDREDS, "ьсот исот истам ьюстами истах")
    | {"полтора": 1.5, "полторы": 1.5, "полутора": 1.5, "полмиллиона": 5e5, "полмиллиарда": 5e8}
)

_ORDINAL_STEMS = (
    {"перв": 1, "втор": 2, "четверт": 4, "пят": 5, "шест": 6, "седьм": 7, "восьм": 8}
    | _FROM_NINE
    | by_value(range(40, 110, 10), "сороков пятидесят шестидесят семидесят восьмидесят девяност сот")
)

_NUMERALS = Numerals(
    cardinals=_CARDINALS,
    ordinals=_decline(_ORDINAL_STEMS, "ый ой ая ое ые ого ому ым ом ую ых ыми")
    | _decline({"трет": 3}, "ий ья ье ьи ьего ьей ьему ьим ьем ью ьих")
    | by_value(range(2, 4), "дважды/вдвое трижды/втрое"),
    scales=_decline({"тысяч": 1e3}, "- а и е у ей ью ам ами ах")
    | _decline({"миллион": 1e6, "миллиард": 1e9, "триллион": 1e12}, "- а у ом е ы ов ам ами ах")
    | {"тыс": 1e3, "млн": 1e6, "млрд": 1e9, "трлн": 1e12, "дюжина": 12, "дюжины": 12, "дюжину": 12},
    suffixes={"к": 1e3, "k": 1e3},
    figure=regex.compile(r"(?P<whole>\d{1,3}(?:[,.]\d{3}){2,}|\d+)(?:[,.](?P<fraction>\d+))?"),
    afternoon=regex.compile(r"(?i)(?: час(?:а|ов|ам)?)? вечера| час(?:а|ов|ам)? дня"),
    idiom=regex.compile(
        r"""(?ix)
        од(?:ин|н\w+)[ ](?:из|и[ ]т\w+[ ]же|стороны)\b | (?<=\bни[ ])од | перв\w+[ ]очередь
        | (?:тысячи|миллионы|миллиарды|тысяч|миллионов|миллиардов|тысячами|тыс|млн|млрд)\b
        """
    ),
)

PROFILE = Profile(
    code="ru",
    decimal_comma=True,
    day_first=True,
    stem=stem_by_script,
    find_numbers=partial(spaced.find_numbers, numerals=_NUMERALS),
    is_numeral=_NUMERALS.spells,
    is_negation=_NEGATIONS.__contains__,
    function_words=_FUNCTION_WORDS,
    stops=Stops(
        titles=_TITLES,
        abbreviations=_ABBREVIATIONS,
        before_figures=_BEFORE_FIGURES,
        openers=_FUNCTION_WORDS | {"однако"},
    ),
    # Stanza has no constituency model for Russian.
    stanza=Stanza("ru", "tokenize,pos,lemma,depparse"),
)
