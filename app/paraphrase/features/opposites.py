"""The opposites that a thesaurus leaves out: across languages, irregular forms, small words, "un-" words."""

from collections.abc import Collection

from paraphrase.text.words import stem

# One scale a line: the words of one end, a bar, the words of the other.
_SCALES = """
    rise rose risen increase grow grew gain 上涨 上升 增长 增加 提高 涨 вырос выросли рост повысил увеличил |
        fall fell fallen drop decrease decline reduce 下跌 下降 减少 降低 跌 упал снизил сократил падение;
    win won 赢 赢得 获胜 выиграл победил | lose lost 输 输掉 проиграл;
    buy bought 买 购买 купил покупать | sell sold 卖 出售 продал продавать;
    open 打开 开门 открыл открыт | close shut 关闭 关上 关门 закрыл закрыт;
    start begin began 开始 начал начался | end finish 结束 закончил закончился;
    love 爱 喜欢 люблю любит | hate 恨 讨厌 ненавижу ненавидит;
    accept approve 接受 批准 принял одобрил | reject 拒绝 否决 отклонил отверг;
    allow permit 允许 разрешил разрешено | ban forbid forbidden 禁止 запретил запрещено;
    hot 热 горячий жарко | cold 冷 холодный;
    big bigger large larger 大 большой | small smaller 小 маленький;
    good better best 好 хороший лучше | bad worse worst 坏 差 плохой хуже;
    high higher 高 высокий выше | low lower 低 низкий ниже;
    fast faster quick 快 быстрый быстрее | slow slower 慢 медленный;
    easy easier 容易 简单 легкий | difficult hard harder 难 困难 трудный сложный;
    expensive 贵 昂贵 дорогой дороже | cheap cheaper 便宜 дешевый дешевле;
    early earlier 早 рано раньше | late later 晚 поздно позже;
    left 左 左边 左转 向左 左侧 налево слева левый | right 右 右边 右转 向右 右侧 направо справа правый;
    north northern 北 北方 север северный | south southern 南 南方 юг южный;
    east eastern 东 东方 восток восточный | west western 西 西方 запад западный;
    enable activate 启用 开启 включил включить | disable deactivate 禁用 关掉 выключил выключить отключить;
    add 添加 добавить | remove delete 删除 移除 удалить;
    lend lent 借给 借出 | borrow 借入;
    upload 上传 | download 下载 скачать;
    import 进口 导入 импорт | export 出口 导出 экспорт;
    arrive 到达 抵达 прибыл приехал | depart 离开 出发 уехал отбыл;
    include 包括 包含 | exclude 排除 исключает;
    maximum max 最多 最大 максимум | minimum min 最少 至少 минимум;
    ascending 升序 | descending 降序;
    inside indoors 室内 里面 внутри | outside outdoors 室外 外面 снаружи;
    succeed 成功 | fail 失败 провалил;
    guilty 有罪 виновен | innocent acquitted 无罪 невиновен;
    mandatory compulsory 强制 обязательно | optional voluntary 可选 自愿;
    profit 盈利 利润 прибыль | loss 亏损 убыток;
    hire 雇用 聘用 нанял | fire sack dismiss 解雇 开除 уволил;
    older старше | younger младше моложе; taller longer | shorter;
    before 之前 以前 前 до перед | after 之后 以后 后 после;
    more 多 более | less fewer 少 меньше менее;
    above over 上 над | below under 下 под;
    up | down; on | off; in | out; most | least; for за | against против; all | some; always | sometimes
"""
_ENDS = {
    stem(word, "en"): (scale, end)
    for scale, line in enumerate(_SCALES.split(";"))
    for end, words in enumerate(line.split("|"))
    for word in words.split()
}

_AT_END = {place: [each for each in _ENDS if _ENDS[each] == place] for place in _ENDS.values()}

_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non", "не", "без", "бес")
# These only look like a negative prefix on another word.
_LOOKALIKES = """
    income inform inside inland input insure intake import impress improve impact immigrate inflame invaluable
    discover display discount disclose discharge dismiss dissolve disease until unless indeed instead intend
    increase install instance invent invest involve injury incorporate indoor inspect inhabit несколько
    некоторые
"""
_NOT_PREFIXED = {stem(word, "en") for word in _LOOKALIKES.split()}


def has_negative_affix(key: str, word_stem: str) -> bool:
    if word_stem in _NOT_PREFIXED or len(key) < 6 or key.startswith(("inter", "under", "uni")):
        return False
    return key.startswith(_PREFIXES) or key.endswith("less")


def opposites_of(word_stem: str) -> Collection[str]:
    if word_stem not in _ENDS:
        return ()
    scale, end = _ENDS[word_stem]
    return _AT_END[scale, 1 - end]


def are_same_end(first: str, second: str) -> bool:
    """Whether two stems are listed together, as "rose" and "выросли" are."""
    return first in _ENDS and _ENDS[first] == _ENDS.get(second)


def are_opposites(first: str, second: str) -> bool:
    """Of two stems."""
    if first in _ENDS and second in _ENDS:
        scale, end = _ENDS[first]
        return _ENDS[second] == (scale, 1 - end)
    short, long = (first, second) if len(first) < len(second) else (second, first)
    if len(short) < 4 or not long.endswith(short):
        return False
    return long.removesuffix(short) in _PREFIXES and long not in _NOT_PREFIXED
