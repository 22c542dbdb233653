from datetime import time

import pytest

from chatbot.messages.times import take_duration, take_moment

NOW = 1_800_000_000  # Friday 15 January 2027, 11:00 in Istanbul.


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("friday 19:00", "2027-01-15 19:00"),
        ("Friday 10:00", "2027-01-22 10:00"),
        ("on Fri at 7 pm", "2027-01-15 19:00"),
        ("7:30pm saturday", "2027-01-16 19:30"),
        ("fridays 12am", "2027-01-22 00:00"),
        ("19:00", "2027-01-15 19:00"),
        ("9.30", "2027-01-16 09:30"),
        ("tomorrow 12pm", "2027-01-16 12:00"),
        ("CUMA saat 19.00'da", "2027-01-15 19:00"),
        ("çarşamba 20:15", "2027-01-20 20:15"),
        ("yarın 19:00", "2027-01-16 19:00"),
        ("в пятницу в 19:00", "2027-01-15 19:00"),
        ("Вс 18:00", "2027-01-17 18:00"),
        ("2027-03-01 19:00", "2027-03-01 19:00"),
        ("1.3 19:00", "2027-03-01 19:00"),
        ("01.03.2027 19.00", "2027-03-01 19:00"),
        ("1st March 19:00", "2027-03-01 19:00"),
        ("jan 2 19:00", "2028-01-02 19:00"),
        ("1 марта 19:00", "2027-03-01 19:00"),
        ("monday 1 mart 19:00", "2027-03-01 19:00"),
        ("in 2 hours", "2027-01-15 13:00"),
        ("10 dakika sonra", "2027-01-15 11:10"),
        ("через 1 ч 30 мин", "2027-01-15 12:30"),
    ],
)
def test_a_start_is_read_as_people_write_it(typed, meant):
    moment, rest = take_moment([*typed.split(), "5", "tavla"], NOW, "Europe/Istanbul")
    assert (f"{moment:%Y-%m-%d %H:%M}", rest) == (meant, ["5", "tavla"])


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "friday",
        "19",
        "в 19 часов",
        "25:00",
        "19:60",
        "13pm",
        "30 feb 19:00",
        "tue 1 march 19:00",
        "1/3 19:00",
    ],
)
def test_what_is_not_clearly_a_moment_is_not_guessed(typed):
    assert take_moment(typed.split(), NOW, "UTC") is None


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("30m", 1800),
        ("2 days", 172_800),
        ("1h30m", 5400),
        ("4 hafta", 2_419_200),
        ("2 недели", 1_209_600),
    ],
)
def test_a_length_of_time_is_read(typed, seconds):
    assert take_duration([*typed.split(), "3", "tavla"]) == (seconds, ["3", "tavla"])


def test_a_day_alone_takes_the_usual_time():
    moment, rest = take_moment(["1", "march"], NOW, "UTC", time(23, 59))
    assert (f"{moment:%m-%d %H:%M}", rest) == ("03-01 23:59", [])
