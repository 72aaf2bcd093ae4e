"""Sizes and lengths of time, as people write them."""

import pytest

from rules.text.units import DAY, HOUR, MINUTE, agree, read_duration, read_size


@pytest.mark.parametrize(
    "text",
    ["4G", "4 GiB", "4 gigs", "4 gigabytes", "4 Gigabyte", "4 gbytes", "4 giga bytes", "4,096 megs", "4096"],
)
def test_four_gigabytes(text):
    assert read_size(text, "m") == 4096


@pytest.mark.parametrize("text", ["", "GB", "4 gigabits", "4 bytes", "4,5 GB", "4 GB 2", "1e9", "9" * 5000])
def test_what_is_no_size(text):
    assert read_size(text, "m") is None


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        *(("90s", 90), ("5 mins", 5 * MINUTE), ("5m", 5 * MINUTE), ("1.5 Hours", 1.5 * HOUR), ("an hour", HOUR)),
        *(("2hrs", 2 * HOUR), ("a day", DAY), ("2w", 14 * DAY)),
        *((text, None) for text in ("", "5", "-5m", "3 months", "and", "a", "h")),
    ],
)
def test_lengths_of_time(text, seconds):
    assert read_duration(text) == seconds


def test_a_bare_number_is_in_the_unit_that_the_caller_names():
    assert (read_duration("7", bare=DAY), read_size("7", "k"), read_size("7 MB", "k")) == (7 * DAY, 7, 7168)


def test_words_agree_with_a_number():
    assert [agree(2, word) for word in ("is", "has", "keeps", "it")] == ["are", "have", "keep", "them"]
    assert (agree(1, "is"), agree(0, "is")) == ("is", "are")
