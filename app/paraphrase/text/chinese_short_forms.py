"""Finds the short forms in one Chinese sentence that the other spells out: 北大 for 北京大学."""

import re
from collections.abc import Iterator

from paraphrase.text import chinese
from paraphrase.text.sentence import Sentence

# These stand for the listed names alone, though others fit their characters: 中行 is not 中信银行.
_SETTLED = {
    short: names.split("/")
    for short, names in (
        entry.split("=")
        for entry in """
    北大=北京大学 人大=人民大学/人民代表大会 南大=南京大学/南昌大学 中大=中山大学/香港中文大学 武大=武汉大学
    山大=山东大学/山西大学 天大=天津大学 台大=台湾大学 港大=香港大学 交大=交通大学 科大=科技大学/科学技术大学
    中科大=中国科学技术大学/中国科技大学 北航=北京航空航天大学 北邮=北京邮电大学 北理工=北京理工大学
    北外=北京外国语大学 中科院=中国科学院 社科院=社会科学院 邮储=邮政储蓄
    工行=工商银行 农行=农业银行 中行=中国银行 建行=建设银行 交行=交通银行 招行=招商银行 人行=人民银行
    央行=中央银行/人民银行 世行=世界银行 亚投行=亚洲基础设施投资银行 农商行=农村商业银行/农商银行
    上交所=上海证券交易所 深交所=深圳证券交易所 港交所=香港交易所 纽交所=纽约证券交易所
    国航=国际航空公司/国际航空 东航=东方航空公司/东方航空 南航=南方航空公司/南方航空/南京航空航天大学
    中石油=中国石油 中石化=中国石化/中国石油化工 央视=中央电视台 政协=人民政治协商会议/政治协商会议
    证监会=证券监督管理委员会 银监会=银行业监督管理委员会 国资委=国有资产监督管理委员会 纪委=纪律检查委员会
    最高法=最高人民法院 最高检=最高人民检察院 居委会=居民委员会 村委会=村民委员会 消协=消费者协会
    足协=足球协会 篮协=篮球协会 疾控=疾病预防控制/疾病控制 安理会=安全理事会 欧盟=欧洲联盟
    东盟=东南亚国家联盟 北约=北大西洋公约组织 世卫组织=世界卫生组织 世卫=世界卫生组织
    世贸组织=世界贸易组织 美联储=美国联邦储备委员会 奥运会=奥林匹克运动会 亚运会=亚洲运动会
    医保=医疗保险 社保=社会保险/社会保障 车险=汽车保险/车辆保险 寿险=人寿保险 个税=个人所得税
    房贷=住房贷款/房屋贷款 车贷=汽车贷款/购车贷款 网贷=网络贷款 网银=网上银行 网购=网上购物/网络购物
    电商=电子商务 高铁=高速铁路 驾照=驾驶执照 驾校=驾驶学校 交警=交通警察 安检=安全检查 体检=身体检查/体格检查
    质检=质量检验/质量检查 环保=环境保护 家电=家用电器 科技=科学技术 研发=研究开发/研究与开发/研究和开发
    国企=国有企业 民企=民营企业 外企=外资企业 央企=中央企业 高校=高等学校/高等院校 高管=高级管理人员
    """.split()  # noqa: SIM905
    )
}
_SETTLED_FORM = re.compile("|".join(sorted(_SETTLED, key=len, reverse=True)))
# Any other institution is shortened to the first character of each word, and one for its kind.
_KINDS = {"大学": "大", "银行": "行", "航空": "航", "协会": "协", "委员会": "委"}
_KIND = re.compile("|".join(_KINDS))
_JOINERS = ("和", "与")
_DROPPED_OPENINGS = ("中国", "国家")
_MAX_WORDS = 4  # before the kind


def spelled_out(own: Sentence, other: Sentence) -> Iterator[tuple[int, int, str]]:
    """The start and end of each short form in `own`, with the name that `other` has for it."""
    names = {short: _SETTLED[short] for short in _SETTLED_FORM.findall(own.text)}
    for short, name in _institutions(other):
        if short not in _SETTLED and not chinese.is_common(short):
            names.setdefault(short, []).append(name)
    for short, candidates in names.items():
        name = next((each for each in candidates if _places(each, other)), "")
        if not name or name in own.text or _places(short, other):
            continue
        opening = next((each for each in _DROPPED_OPENINGS if each + name in other.text), "")
        for start in _places(short, own):
            yield start, start + len(short), name if own.text.endswith(opening, 0, start) else opening + name


def _places(phrase: str, sentence: Sentence) -> list[int]:
    """Where it stands as whole words: 东北大米 has no 北大."""
    if phrase not in sentence.text:
        return []
    parts = _parts(sentence)
    ends = {start + len(part) for start, part in parts}
    return [
        start for start, _ in parts if sentence.text.startswith(phrase, start) and start + len(phrase) in ends
    ]


def _parts(sentence: Sentence) -> list[tuple[int, str]]:
    """Its words and their starts, with compounds such as 师范大学 in halves."""
    parts = []
    for word in sentence.words:
        step = 2 if len(word.key) == 4 else len(word.key)
        parts += [(word.start + at, word.key[at : at + step]) for at in range(0, len(word.key), step)]
    return parts


def _institutions(sentence: Sentence) -> Iterator[tuple[str, str]]:
    """Each way to shorten a name in it, with that name."""
    parts = _parts(sentence) if _KIND.search(sentence.text) else []
    for index, (kind_start, kind) in enumerate(parts):
        if kind not in _KINDS:
            continue
        short = _KINDS[kind]
        for start, part in reversed(parts[max(0, index - _MAX_WORDS) : index]):
            if part in _JOINERS:
                continue
            if len(part) < 2 or part in chinese.FUNCTION_WORDS:
                break
            short = part[0] + short
            # Two characters fit too much, unless they open with a place: 跨行 is not 跨国银行.
            if len(short) > 2 or chinese.is_name(part):
                yield short, sentence.text[start : kind_start + len(kind)]
