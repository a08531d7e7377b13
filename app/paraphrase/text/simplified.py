"""Traditional Chinese read as simplified.

Characters are first folded one by one, so that both scripts surely meet. The few words that keep a
traditional character in simplified writing then get it back.
"""

from functools import cache

import regex
from opencc import OpenCC

_HAN_RUN = regex.compile(r"\p{Han}+")

# What OpenCC's table leaves alone, or folds only inside a phrase.
_LEFTOVERS = dict(
    zip("著乾瞭藉覆妳牠麽祇甦暱彷揹俱馀锺谘钜", "着干了借复你它么只苏昵仿背具余钟咨巨", strict=True)
)
_KEPT_WORDS = """
著名 著作 著称 著述 著有 著书 著者 显著 卓著 昭著 名著 原著 巨著 专著 编著 论著 土著 合著 所著 乾隆 乾坤
瞭望 狼藉 慰藉 覆盖 颠覆 覆灭 覆没 覆辙 倾覆 翻天覆地 天翻地覆 神祇 彷徨 俱乐部 俱全 俱进 俱到 俱佳 俱来
俱增 俱伤 俱下 俱损 俱荣
"""
_RESTORED = {word.translate(str.maketrans(_LEFTOVERS)): word for word in _KEPT_WORDS.split()}
# Words that the two scripts spell with different characters, each in use in both.
_RESPELLED = "甚么/什么 哪咤/哪吒 想像/想象 项炼/项链 拉炼/拉链 手炼/手链 金炼/金链 座落/坐落 座标/坐标"
_RESTORED |= dict(pair.split("/") for pair in _RESPELLED.split())
_RESTORABLE = regex.compile("|".join(_RESTORED))


@cache
def _converters() -> tuple[OpenCC, ...]:
    return OpenCC("t2s"), OpenCC("tw2s"), OpenCC("hk2s")


class _Characters(dict[int, str]):
    """A table for `str.translate` that fills as characters are met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        for converter in _converters():
            if len(simple := converter.convert(character)) == 1:
                character = simple
            # The regional tables would damage a simplified character: in Taiwan 么 is 幺.
            if character.encode("gb2312", "ignore"):
                break
        self[code] = _LEFTOVERS.get(character, character)
        return self[code]


_CHARACTERS = _Characters()


def fold(text: str) -> str:
    """The same length, with each Han character in its simplified form."""
    return _HAN_RUN.sub(lambda run: run[0].translate(_CHARACTERS), text)


def restore(text: str) -> str:
    """The same length, with words such as 著名 spelled properly again after `fold`."""
    return _RESTORABLE.sub(lambda word: _RESTORED[word[0]], text)
