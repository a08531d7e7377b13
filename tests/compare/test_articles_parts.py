"""The parts of the article comparison that need no network."""

import pytest

from paraphrase.compare.articles.alignments import runs_of
from paraphrase.features.articles.dates import months_in, weekdays_in
from paraphrase.features.articles.links import Link
from paraphrase.features.articles.sounds import sound_of


@pytest.mark.parametrize(
    ("latin", "cyrillic"),
    [("schulman", "шульман"), ("brandt", "брандт"), ("francis", "франсис"), ("alexander", "александр")],
)
def test_a_name_sounds_alike_in_both_alphabets(latin, cyrillic):
    assert sound_of(latin) == sound_of(cyrillic) is not None


def test_other_names_sound_different_and_short_ones_have_no_sound():
    assert sound_of("brandt") != sound_of("шульман")
    assert sound_of("lee") is sound_of("北京") is None


@pytest.mark.parametrize(
    "text", ["on Wednesday, 11 November", "в среду, 11 ноября", "11月11日星期三", "十一月的周三"]
)
def test_dates_read_alike_in_every_language(text):
    assert (weekdays_in(text), months_in(text)) == ({3}, {11})


@pytest.mark.parametrize("text", ["They may march.", "Мартин бережет окружающую среду.", "三个月以后"])
def test_words_that_only_look_like_dates(text):
    assert not weekdays_in(text) | months_in(text)


@pytest.mark.parametrize(
    ("places", "diagonal", "expected"),
    [
        ([(0, 3), (1, 4), (1, 5), (2, 6)], True, [(range(3), range(3, 7))]),
        ([(0, 3), (1, 4), (1, 5)], False, [(range(1), range(3, 4)), (range(1, 2), range(4, 6))]),
        ([(0, 0), (2, 1)], True, [(range(1), range(1)), (range(2, 3), range(1, 2))]),
        ([(1, 0), (0, 1)], True, [(range(1), range(1, 2)), (range(1, 2), range(1))]),
    ],
)
def test_neighbouring_links_merge_but_not_over_a_gap_or_backwards(places, diagonal, expected):
    runs = runs_of([Link(*place, 0.9) for place in places], diagonal=diagonal)
    assert [(run.rows, run.columns) for run in runs] == expected
