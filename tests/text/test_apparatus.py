"""What is not the author's is found, and what is the author's is kept."""

import textwrap

import pytest

from paraphrase.text.apparatus import find_apparatus
from paraphrase.text.apparatus.forms import find_shared_form
from paraphrase.text.apparatus.layout import lines_of
from paraphrase.text.apparatus.templates import Template
from paraphrase.text.reading import read_article

BODY = (
    "Salt once paid for armies and built whole towns. It kept fish through the winter, and so it let ships "
    "stay at sea for months. Governments taxed it because nobody could do without it.\n\n"
    "The tax was hated most in France, where neighbouring provinces paid very different prices. Smugglers "
    "carried sacks across the rivers by night, and thousands of them were sent to the galleys."
)
RUSSIAN = (
    "Соль когда-то стоила дороже хлеба. Без неё нельзя было сохранить рыбу на зиму. Поэтому казна облагала "
    "её налогом, а купцы на ней богатели. В Москве из-за этого налога однажды вспыхнул бунт."
)
CHINESE = "盐曾经比粮食还贵。没有盐，鱼和肉就无法过冬。历代朝廷都对盐征税。许多商人靠贩盐发了家。"
GERMAN = (
    "Salz war früher teurer als Brot. Ohne Salz ließ sich kein Fisch über den Winter bringen. Deshalb "
    "erhoben die Fürsten hohe Steuern darauf. Viele Städte sind durch den Handel reich geworden."
)


def left_out(text):
    """The letters of each kind, so that neither spacing nor the division into passages matters."""
    article, found = read_article(text), {}
    for place, kind in sorted(find_apparatus(article).items()):
        found[kind] = found.get(kind, "") + letters(article.passages[place].whole.text)
    return found


def letters(text):
    return "".join(filter(str.isalnum, text))


APA = (
    "Marsh, T. (2003). A history of the salt trade in early modern Europe. Harbour Press.\n"
    "Okafor, N., & Lind, P. (2011). Taxes and smuggling. Journal of Fiscal History, 12(3), 45-67."
)
MLA = (
    "Marsh, Tom. White Gold. Harbour Books, 2003.\n"
    'Okafor, Nina. "Taxes and Smuggling." Fiscal History, vol. 12, 2011, pp. 45-67.'
)
LISTS = {
    "APA": (BODY, f"References\n\n{APA}"),
    "APA with no heading": (BODY, APA),
    "APA, wrapped": (BODY, "References\n" + "\n".join(textwrap.fill(x, 60) for x in APA.split("\n"))),
    "MLA": (BODY, f"Works Cited\n{MLA}"),
    "MLA with no heading": (BODY, MLA),
    "numbered": (BODY, "[1] T. Marsh, White Gold, Harbour, 2003.\n[2] N. Okafor, Smuggling, 2011, pp. 4-9."),
    "addresses": (BODY, "## Sources\n- https://example.org/salt\n- Salt tax, www.example.org/gabelle"),
    "ru": (RUSSIAN, "Список литературы\n1. Орлов А. В. Соляной бунт. М.: Наука, 1998. 214 с."),
    "zh": (
        CHINESE,
        "参考文献\n[1] 王海. 中国盐业史[M]. 北京: 人民出版社, 1997.\n[2] 李青. 盐税考[J]. 史学, 2005(2): 31.",
    ),
    "de": (GERMAN, "Literaturverzeichnis\nBrandt, Ute: Das weiße Gold. München: Hafen, 2004."),
    "es, it, pt": (BODY, "Bibliografía\nRuiz, Ana: La sal. Madrid: Puerto, 2004."),
}


@pytest.mark.parametrize(("body", "entries"), LISTS.values(), ids=LISTS)
def test_a_reference_list(body, entries):
    assert left_out(f"{body}\n\n{entries}") == {"references": letters(entries)}


def test_prose_after_a_reference_list_is_kept():
    assert left_out(f"References\n{APA}\n\n{BODY}") == {"references": letters(f"References{APA}")}


def test_a_heading_does_not_hide_prose_that_cites():
    review = (
        "Literature\n\nMarsh (2003) traced the trade from the coast inland. Later work doubts his figures "
        "(Okafor & Lind, 2011, p. 46). Prices were far from even (Duval et al., 2015).\n\n"
        "Lind et al. (2018) found that smuggling rose with every increase of the tax (see Marsh, 2003)."
    )
    assert left_out(f"{BODY}\n\n{review}") == {}


QUOTATIONS = [
    (BODY, 'As Marsh writes, "no other tax did so much to teach ordinary people to despise the law."'),
    (BODY, "“The poor paid most. They could not buy in bulk, and they could not flee” (Marsh, 2003, p. 9)."),
    (BODY, "'We have lost a whole year of trade and nobody will answer for it,' the mayor said."),
    (RUSSIAN, "«Ни один налог не вызывал в народе такой ненависти», — пишет историк Орлов."),
    (CHINESE, "王海指出：“没有哪一种税像盐税这样深入百姓的日常生活。”"),
    (GERMAN, "„Keine andere Abgabe war im Volk so verhasst wie diese“, erklärte die Historikerin."),
]


@pytest.mark.parametrize(("body", "quotation"), QUOTATIONS)
def test_a_marked_and_attributed_quotation(body, quotation):
    assert left_out(f"{body}\n\n{quotation}\n\n{body}") == {"quotation": letters(quotation)}


@pytest.mark.parametrize(
    "own",
    [
        '"No other tax did so much to teach ordinary people to despise the law."',
        "Marsh says that no other tax did so much to teach ordinary people to despise the law.",
        'Traders said that the "white gold" of the coast was worth more than all the wine of the south.',
        "The farmers' carts were searched, they said, and the millers' barns were too.",
        'He said "stop. The carts went on through the night and nobody was caught.',
    ],
    ids=["unattributed", "unmarked", "a term", "apostrophes", "never closed"],
)
def test_what_only_looks_like_a_quotation(own):
    assert left_out(f"{BODY}\n\n{own}\n\n{BODY}") == {}


def test_quotation_marks_around_a_whole_text_hide_nothing():
    quoted = BODY.replace("\n\n", " ")
    assert left_out(f'Salt matters. I read a lot. Here it is. Marsh writes: "{quoted}"') == {}


def test_a_quoted_mail():
    reply = f"{BODY}\n\nOn Monday, Ida Berg wrote:\n"
    quoted = "> Could you send me something on salt?\n> It is for the museum's leaflet."
    assert left_out(reply + quoted) == {"quotation": letters(quoted)}


ENDINGS = [
    (BODY, "Kind regards,\nIda Berg\nCurator, Harbour Museum\n+44 20 7946 0000"),
    (BODY, "-- \nIda Berg | Harbour Museum\nida@example.org"),
    (
        BODY,
        "Thanks,\nIda\n\nThis message is confidential and intended solely for the addressee. If you have "
        "received it in error, please notify the sender and delete it.",
    ),
    (BODY, "© 2024 Harbour Museum. All rights reserved.\nUnsubscribe | Privacy policy"),
    (RUSSIAN, "С уважением,\nИрина Белова\nотдел продаж"),
    (CHINESE, "（责任编辑：李青）\n本文版权归本网所有，未经授权不得转载。"),
    (GERMAN, "Mit freundlichen Grüßen\nUte Brandt\nStadtmuseum"),
]


@pytest.mark.parametrize(("body", "ending"), ENDINGS)
def test_a_signature_or_small_print(body, ending):
    assert left_out(f"{body}\n\n{ending}") == {"signature": letters(ending)}


@pytest.mark.parametrize(
    "ending",
    [
        "Thanks,\nIda\n\nP.S. The leaflet must go to the printer on Friday.",
        "Best of all, the tax was abolished in the end.",
        "Smuggling was strictly prohibited, and yet it fed whole villages along the river for two hundred "
        "years, because the profit was larger than the fear.",
    ],
)
def test_an_ending_of_the_authors_own(ending):
    assert left_out(f"{BODY}\n\n{ending}") == {}


def test_a_greeting():
    assert left_out(f"Dear Ms Berg,\n\n{BODY}") == {"signature": "DearMsBerg"}
    assert left_out(f"Dear salt made cheap fish rare.\n\n{BODY}") == {}


def test_a_text_about_small_print_is_kept():
    terms = (
        "Our privacy policy has changed.\nWe use cookies to count visits.\nWe accept no liability for links."
        "\nThe staff will gladly explain any of this to you at the desk.\nYou may unsubscribe at any time."
    )
    assert left_out(terms) == {}


def test_a_cover_sheet_but_not_a_record_of_fields():
    fields = "Name: Ida Berg\nCourse: History 101\nDate: 3 May 2024"
    assert left_out(f"{fields}\n\n{BODY}") == {"template": letters(fields)}
    assert left_out(f"{fields}\n\nAbsent with a cold.") == {}


def shared_form(a, b):
    return find_shared_form(*(lines_of(read_article(text)) for text in (a, b)))


@pytest.mark.parametrize("style", ["### {}", "{}:", "**{}**", "{}"])
def test_the_questions_of_a_form(style):
    form = "\n".join(f"{style.format(question)}\n{{}}" for question in ("What happened", "Action taken"))
    questions, _ = shared_form(
        form.format("A shelf fell in the store room.", "We fixed it to the wall."),
        form.format("A visitor slipped on the stairs.", "We fixed it to the wall."),
    )
    assert set(map(letters, questions)) == {"Whathappened", "Actiontaken"}


def test_a_shared_list_is_no_form():
    items = "Two onions\nA pound of lentils\nThree carrots\nSalt and pepper\n"
    assert shared_form(f"{items}Boil it all.", f"{items}Fry it all.") == (set(), set())


def test_a_template_is_known_however_it_is_wrapped_or_filled_in():
    given = "Student: ________\nExplain why salt was taxed, and use at least two sources in your answer."
    template = Template(passage.sentence for passage in read_article(given).passages)
    handed_in = (
        "Student: Ida Berg\n\nEXPLAIN WHY SALT WAS TAXED,\n\nAnd use at least two sources in your answer\n\n"
        "I will explain why salt was taxed by looking at the needs of the French crown."
    )
    covered = [template.covers(passage.sentence) for passage in read_article(handed_in).passages]
    assert covered == [True, True, True, False]
