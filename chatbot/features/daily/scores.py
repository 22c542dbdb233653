"""A community's table of daily puzzles solved."""

from collections.abc import Iterator, Sequence

from chatbot.db.database import Transaction
from chatbot.features.daily import times
from chatbot.features.daily.screens import name_of
from chatbot.features.daily.store import answers, days
from chatbot.features.daily.store.answers import Score
from chatbot.identity import Address, CommunityId, PlayerId
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen
from chatbot.messages.text import Bold, Text, join, lines
from chatbot.people.store import players

PLACES_SHOWN = 10


async def scores_screen(
    tx: Transaction, _: Translator, community: CommunityId | None, reader: Address, now: float
) -> Screen:
    """Draw this month's table and that of all time, each with the reader's line if they have one.

    The open puzzle is left out, because its results would tell who is worth asking.
    """
    title = Bold(_.label("Daily puzzle: scores"))
    last = await days.latest(tx, community, is_open=False)
    if last is None or not (ever := await answers.scores(tx, last, 0)):
        return Screen(lines(title, _("No scores yet. An answer counts once its day has ended.")))
    since = times.start_of_month(now, await times.zone_of(tx, community))
    own = await players.find(tx, reader)
    tables = {
        _.label("This month"): list(_shown(await answers.scores(tx, last, since), own)),
        _.label("All time"): list(_shown(ever, own)),
    }
    shown = {score.player for table in tables.values() for _place, score in table}
    people = await players.named(tx, reader.platform, *shown)
    streaks = await answers.streaks(tx, last, shown)

    def line(place: int, score: Score) -> Text:
        streak = f" · 🔥{streaks[score.player]}" if score.player in streaks else ""
        return (f"{place}. {name_of(people[score.player])} · ✅{score.solved}{streak}",)

    sections = (
        lines(Bold(heading), lines(*(line(*each) for each in table)) or _("Nobody yet."))
        for heading, table in tables.items()
    )
    legend = _("✅ solved · 🔥 in a row now. Today's puzzle counts once its day has ended.")
    return Screen(join([title, *sections, legend], "\n\n"))


def _shown(scores: Sequence[Score], own: PlayerId | None) -> Iterator[tuple[int, Score]]:
    """Yield the best scores and the reader's, with their places. Equal scores share a place."""
    places: dict[int, int] = {}
    for row, score in enumerate(scores, start=1):
        place = places.setdefault(score.solved, row)
        if row <= PLACES_SHOWN or score.player == own:
            yield place, score
