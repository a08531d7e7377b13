"""Chinese words: segmentation and word lists, in simplified characters."""

import threading
import warnings
from typing import Any

from paraphrase.text.wordlist import word_set

FUNCTION_WORDS = word_set("""
    的 地 得 了 着 过 吗 呢 吧 啊 呀 嘛 啦 哦 么 之 所 其 是 有 在 于 从 自 向 往 对 对于 关于 给 把 被 将
    让 由 为 为了 以 比 跟 和 与 及 以及 同 或 或者 还是 而 而且 并 并且 但 但是 可是 不过 然而 因 因为
    由于 所以 因此 如果 虽然 尽管 就 才 都 也 还 又 再 已 已经 正 正在 很 会 能 可以 可 要 请 请问 等 个
    些 一个 一些 一下 中 里 时 我 你 您 他 她 它 我们 你们 他们 她们 它们 自己 这 那 该 此 这个 那个 这些
    那些 这里 那里 这是 这样 这种 什么 怎么 怎样 怎么样 如何 为什么 哪 哪里 哪儿 哪个 哪些 谁 啥
""")

_NEGATIONS = word_set("""
    未 无 非 别 勿 莫 甭 未能 未曾 未有 未经 未获 未见 未予 未必 尚未 并未 从未 还未 仍未 暂未 无法 无需
    无须 无人 无权 无关 毫无 并无 绝无 尚无 暂无 全无 并非 绝非 并不 从不 决不 绝不 毫不 永不 概不 暂不
    从没 还没 并没有 从来不 切勿 请勿 千万别 别忘了 从来没
""")
# These hold 不 or 没, yet deny nothing.
_NOT_NEGATIONS = word_set("""
    不错 不过 不仅 不但 不断 不管 不论 不久 不少 不然 不如 不禁 不时 不已 不止 不只 不光 不单 不免 不妨
    不惜 不愧 不料 不幸 不安 不良 不同 不仅仅 不得不 不得了 不得已 不由得 不锈钢 不动产 不列颠 不丹 不懈
    不朽 不乏 不外乎 没收 没落 没错 没准 没关系 差不多 对不起 了不起 说不定 怪不得 恨不得 巴不得 忍不住
    禁不住 免不了 少不了 不停 不法 不失为 不菲 不俗 不经意 前不久 不同于 不羁 要不然 要不是 只不过
""")

# Rare and long entries are most of jieba's dictionary. Without them it loads in a fraction of the time and
# memory, and long compounds fall into parts that other sentences share.
_MIN_COUNT = 4
_MAX_LENGTH = 4
_COMMON_COUNT = 1000
_NAME_TAGS = (b"nr", b"ns", b"nt", b"nz")  # people, places, organisations, other proper nouns
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡杜叶程苏魏吕丁沈姚小老阿"
)

_loading = threading.Lock()
_tokenizer: Any = None
_names: set[str] = set()


def is_negation(word: str) -> bool:
    if word in _NEGATIONS:
        return True
    if len(word) > 3 or word in _NOT_NEGATIONS:
        return False
    if len(word) == 3 and word[1] in "不没":
        return word[0] != word[2]  # 找不到 denies; 是不是 asks
    return word[0] in "不没"


def _load() -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # old escapes in its source, and its use of pkg_resources
        import jieba

    # Filling the table here keeps jieba from trusting a cache file in the shared temporary folder.
    tokenizer = jieba.Tokenizer()
    with tokenizer.get_dict_file() as entries:
        for entry in entries:
            spelling, figure, tag = entry.split(b" ")
            count = int(figure)
            if count >= _MIN_COUNT and len(word := spelling.decode()) <= _MAX_LENGTH:
                tokenizer.FREQ[word] = count
                tokenizer.total += count
                if tag.startswith(_NAME_TAGS):
                    _names.add(word)
                for end in range(1, len(word)):
                    tokenizer.FREQ.setdefault(word[:end], 0)
    tokenizer.initialized = True
    return tokenizer


def _loaded() -> Any:
    global _tokenizer
    with _loading:
        if _tokenizer is None:
            _tokenizer = _load()
    return _tokenizer


def segment(run: str) -> list[str]:
    """The words of a run of Han characters."""
    return list(_loaded().cut(run))


def is_common(word: str) -> bool:
    return bool(_loaded().FREQ.get(word, 0) >= _COMMON_COUNT)


def is_name(word: str) -> bool:
    """A proper noun by jieba's dictionary, or a word unknown to it that opens with a surname."""
    is_known = _loaded().FREQ.get(word)
    return word in _names or (not is_known and len(word) in (2, 3) and word[0] in _SURNAMES)
