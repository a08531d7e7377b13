import pytest

from paraphrase.errors import InputError
from paraphrase.files.decoding import decode_text, read_text_file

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
        ("Привет", "cp1251"),
        ("你好世界", "gbk"),
        ("It’s fine", "cp1252"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text, encoding, line_end):
    (tmp_path / "a.txt").write_bytes(text.replace("\n", line_end).encode(encoding))
    assert read_text_file(tmp_path / "a.txt") == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TRADITIONAL, "big5"),
        ("В Москве открыли метро.", "koi8-r"),
        ("В Москве открыли метро.", "cp866"),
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
        (ENGLISH.encode() + b"Na\xefve\n", "looks like UTF-8, but line 3 is not"),
        (RUSSIAN.encode("utf-16")[:-1], "not valid utf-16"),
        (b"%PDF-1.7\n", "is a PDF"),
        (b"PK\x03\x04", "Word"),
        (bytes(range(256)), "no recognised encoding"),
    ],
)
def test_a_file_that_is_not_sound_text_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        decode_text(data, "a.txt")
