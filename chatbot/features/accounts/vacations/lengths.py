"""Reading the length of a vacation, in any of the bot's languages."""

import re

from chatbot.formats.folding import fold

_UNITS = {
    1: "d day days g gün gun günlük gunluk д дн день дня дней сутки суток",
    7: "w wk wks week weeks hafta haftalık н нед неделя неделю недели недель",
    30: "month ay aylık мес месяц",
}
_DAYS_IN = {fold(word): days for days, words in _UNITS.items() for word in words.split()}
_OFF = "off end stop cancel back kapat kapalı bitir iptal выкл стоп конец отмена закончить"
_FILLERS = "for a one bir на"
_LENGTH = re.compile(r"([0-9]{1,9})?[ -]?([^\W\d]*)")


def means_off(text: str) -> bool:
    return fold(text).strip(" .!") in fold(_OFF).split()


def read_days(text: str) -> int | None:
    """Return the days in a text such as `5`, `5d` or `2 hafta`, or None if it is not a length."""
    fillers = fold(_FILLERS).split()
    words = " ".join(word for word in fold(text).strip(" .!").split() if word not in fillers)
    found = _LENGTH.fullmatch(words)
    if not (words and found):
        return None
    count, unit = found.groups()
    return int(count or 1) * (_DAYS_IN.get(unit, 0) if unit else 1) or None
