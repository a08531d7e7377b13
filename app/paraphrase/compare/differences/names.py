"""Whether two names are one. Word vectors know little of names, so spelling and a short gazetteer decide."""

import regex
from rapidfuzz import fuzz

from paraphrase.text.words import stem

_PLACES = """
    america/american/usa/u.s/u.s./сша/америка/американский/美国
    china/chinese/китай/китае/кнр/китайский/中国 russia/russian/россия/рф/российский/俄罗斯/俄国
    britain/british/uk/u.k./великобритания/британия/英国 france/french/франция/французский/法国
    germany/german/германия/фрг/немецкий/德国 japan/japanese/япония/日本 italy/italian/италия/意大利
    spain/spanish/испания/西班牙 india/indian/индия/印度 canada/canadian/канада/加拿大
    brazil/бразилия/巴西 australia/австралия/澳大利亚/澳洲 austria/австрия/奥地利 ukraine/украина/乌克兰
    韩国/南韩 кндр/朝鲜/北韩/dprk turkey/turkish/турция/土耳其 iran/иран/伊朗 iraq/ирак/伊拉克
    israel/израиль/以色列 egypt/египет/египте/埃及 greece/greek/греция/希腊 poland/polish/польша/波兰
    mexico/мексика/墨西哥 sweden/swedish/швеция/瑞典 switzerland/swiss/швейцария/瑞士
    europe/european/европа/欧洲 asia/азия/亚洲 africa/африка/非洲 moscow/москва/莫斯科
    beijing/peking/пекин/北京 shanghai/шанхай/上海 london/лондон/伦敦 paris/париж/巴黎 berlin/берлин/柏林
    tokyo/токио/东京 rome/рим/罗马 washington/вашингтон/华盛顿 york/нью-йорк/纽约 madrid/мадрид/马德里
    vienna/вена/维也纳
"""
_PLACE_OF = {
    stem(name, "en"): place for place, names in enumerate(_PLACES.split()) for name in names.split("/")
}

_HAN = regex.compile(r"\p{Han}")
_ROMAN = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфхыэ", "abvgdeziiklmnoprstufhie", strict=True))
    | {"ж": "zh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "iu", "я": "ia", "ь": "", "ъ": ""}
    | {"c": "k", "w": "v", "y": "i", "x": "ks", "j": "dzh"}
)
_SAME_SPELLING = 80
_SAME_HAN_SPELLING = 75  # 德克萨斯 and 得克萨斯
_SAME_SOUND = 55
_SAME_MEANING = 0.9
_TRANSLATED = 0.3


def same_place(first: str, second: str) -> bool | None:
    """Of two stems. None unless the gazetteer has both."""
    if first in _PLACE_OF and second in _PLACE_OF:
        return _PLACE_OF[first] == _PLACE_OF[second]
    return None


def same_name(first: str, second: str, cosine: float) -> bool | None:
    """Of two stems, given the cosine of their vectors. None when there is no telling."""
    if cosine >= _SAME_MEANING:
        return True
    if bool(_HAN.match(first)) != bool(_HAN.match(second)):
        return None
    if _HAN.match(first):
        is_respelled = min(len(first), len(second)) > 3 and fuzz.ratio(first, second) >= _SAME_HAN_SPELLING
        return first in second or second in first or is_respelled
    if first.isascii() == second.isascii():
        short, long = sorted((first, second), key=len)
        is_short_for = long.startswith(short) or long.endswith(f"-{short}")
        return is_short_for or fuzz.ratio(first, second) >= _SAME_SPELLING
    if fuzz.ratio(first.translate(_ROMAN), second.translate(_ROMAN)) >= _SAME_SOUND:
        return True
    return None if cosine >= _TRANSLATED else False
