import bz2
import gzip
import lzma

import pytest

from paraphrase.errors import InputError
from paraphrase.files.decoding import decode_text
from paraphrase.files.opening import read_text_file

ENGLISH = "The café’s owner said “no” — twice.\nIt cost £5.\n"
CHINESE = "今天北京下了一场大雨，很多人没有带伞。\n交通也受到了影响。\n"
TRADITIONAL = "今天臺北下了一場大雨，很多人沒有帶傘。\n"
RUSSIAN = "В Москве открыли новую станцию метро — «Южную».\nЕё строили 5 лет.\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, encoding) for text in (ENGLISH, CHINESE, RUSSIAN) for encoding in UNICODE),
        (ENGLISH, "cp1252"),
        (CHINESE, "gbk"),
        (TRADITIONAL, "gbk"),
        (RUSSIAN, "cp1251"),
        (TRADITIONAL, "big5"),
        ("В Москве открыли метро.", "koi8-r"),
        ("В Москве открыли метро.", "cp866"),
        ("今日は朝から雨が降っています。", "shift_jis"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text, encoding, line_end):
    (tmp_path / "a.txt").write_bytes(text.replace("\n", line_end).encode(encoding))
    assert read_text_file(tmp_path / "a.txt") == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("The café isn’t open today.", "mac-roman"),
        (RUSSIAN, "mac-cyrillic"),
        ("Zażółć gęślą jaźń, to jest polskie zdanie.", "cp1250"),
        ("Привет", "cp1251"),
        ("你好世界", "gbk"),
        ("It’s fine", "cp1252"),
        ("ОКНО", "cp1251"),
    ],
)
def test_an_unclear_encoding_must_be_named(text, encoding):
    with pytest.raises(InputError, match=r"^a\.txt .*--encoding"):
        decode_text(text.encode(encoding), "a.txt")
    assert decode_text(text.encode(encoding), "a.txt", encoding) == text


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-16"])
def test_a_named_encoding_leaves_unicode_files_alone(saved_as):
    assert decode_text(RUSSIAN.encode(saved_as), "a.txt", "koi8-r") == RUSSIAN


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (ENGLISH.encode() + b"Na\xefve\n", "looks like utf-8, but line 3 is not"),
        (RUSSIAN.encode("utf-16")[:-1], "looks like utf-16, but"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", "not text, but application/pdf"),
        (b"PK\x03\x04", "application/zip"),
        (bytes(range(256)), "is not text"),
    ],
)
def test_a_file_that_is_not_sound_text_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        decode_text(data, "a.txt")


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_a_compressed_file_is_read_unless_it_is_cut_short(tmp_path, module):
    packed = module.compress(RUSSIAN.encode("cp1251"))
    (tmp_path / "a").write_bytes(packed)
    assert read_text_file(tmp_path / "a") == RUSSIAN
    (tmp_path / "a").write_bytes(packed[:-20])
    with pytest.raises(InputError, match="damaged or cut short"):
        read_text_file(tmp_path / "a")
