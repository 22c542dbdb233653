"""What a moderator is shown with an export, and before and after an import."""

from chatbot.features.clubs.spreadsheets.actions import LIFETIME, Imported, Preview
from chatbot.features.clubs.spreadsheets.exporting import Export
from chatbot.features.clubs.spreadsheets.plan import Summary
from chatbot.formats.spreadsheets.records import Record
from chatbot.formats.spreadsheets.refusals import (
    MOST_BYTES,
    MOST_PLAYERS,
    MOST_RATINGS,
    MOST_RESULTS,
)
from chatbot.identity import Platform
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import File, Screen, Style
from chatbot.messages.term_names import VARIANT_NAMES
from chatbot.messages.text import Bold, Code, Text, join, lines, quoted
from chatbot.refusal import N_

PARTS = {Record.MEMBER: N_("Members"), Record.RATING: N_("Ratings"), Record.RESULT: N_("Results")}
_GUESTS_NAMED = 10


def export_screen(_: Translator, made: Export) -> Screen:
    counts = {Record.MEMBER: made.members, Record.RATING: made.ratings, Record.RESULT: made.results}
    shown = [made.only] if made.only else list(counts)
    text = lines(
        *(_count(_, record, counts[record]) for record in shown),
        _("Times are in {zone}.", zone=made.zone) if Record.RESULT in shown else (),
        _(_about_importing(made, shown), limit=MOST_RESULTS),
        _("Each button gives one part as a plainer file."),
    )
    parts = tuple(
        button(_.label(label), "admin", words=f"export {record}s")
        for record, label in PARTS.items()
    )
    return Screen(
        text, (parts,), file=File(f"{made.only}s.csv" if made.only else "club.csv", made.data)
    )


def _about_importing(made: Export, shown: list[Record]) -> str:
    too_large = N_("This file may be too large for one /admin import. If so, split it.")
    if made.members > MOST_PLAYERS or (Record.RATING in shown and made.ratings > MOST_RATINGS):
        return too_large
    if made.results > MOST_RESULTS:
        return N_(
            "/admin import takes up to {limit} results. The ratings alone give the same standings."
        )
    return too_large if len(made.data) > MOST_BYTES else N_("/admin import reads this file.")


def instructions_screen(_: Translator, platform: Platform) -> Screen:
    if platform is Platform.DISCORD:
        how = _("Give /admin import a CSV file, in its option {option}.", option=Code("file"))
    else:
        how = _(
            "Send a CSV file with the caption /admin import, or reply to one with that command."
        )
    what = _(
        "It can be from /admin export, or have the columns {ratings} or {results}. I show what it "
        "would do before anything changes.",
        ratings=Code("name, rating"),
        results=Code("date, winner, loser"),
    )
    return Screen(lines(how, what))


def preview_screen(_: Translator, preview: Preview) -> Screen:
    summary, number = preview
    if number is None:
        return Screen(lines(_("That file has nothing new to import."), *_skipped(_, summary)))
    text = lines(
        Bold(_.label("This import would add:")),
        *_added(_, summary),
        *_guests(_, summary),
        *_skipped(_, summary),
        *_assumptions(_, summary),
        _("Nothing changes unless a moderator confirms within {time}.", time=_.duration(LIFETIME)),
    )
    buttons = (
        button(_.label("Confirm"), "admin", words=f"import confirm {number}", style=Style.SUCCESS),
        button(_.label("Cancel"), "admin", words=f"import cancel {number}"),
    )
    return Screen(text, (buttons,))


def imported_screen(_: Translator, imported: Imported) -> Screen:
    summary, matches = imported
    numbers: Text = ()
    if matches:
        span = "–".join(f"#{match}" for match in sorted({matches[0], matches[-1]}))
        numbers = _("Match numbers, for /admin void: {numbers}", numbers=span)
    return Screen(lines(Bold(_.label("Imported:")), *_added(_, summary), numbers))


def _count(_: Translator, record: Record, count: int) -> Text:
    return (f"{_.label(PARTS[record])}: {count}",)


def _added(_: Translator, summary: Summary) -> list[Text]:
    return [
        _count(_, Record.RATING, summary.ratings),
        _count(_, Record.RESULT, summary.results),
        _("New guests: {count}", count=len(summary.guests)),
    ]


def _guests(_: Translator, summary: Summary) -> list[Text]:
    if not summary.guests:
        return []
    names = [Bold(quoted(name)) for name in summary.guests[:_GUESTS_NAMED]]
    more = "…" if len(summary.guests) > _GUESTS_NAMED else ""
    return [
        _("I do not know these names here: {names}", names=join([*names, more], ", ")),
        _(
            "Correct any that is misspelt. A member who has not played here yet can take over "
            "their guest with {command}.",
            command=Code("/result claim NAME"),
        ),
    ]


def _skipped(_: Translator, summary: Summary) -> list[Text]:
    said = []
    if count := summary.known_ratings:
        said.append(_("Ratings skipped because the club has them: {count}", count=count))
    if summary.known:
        said.append(_("Results skipped because the club has them: {count}", count=summary.known))
    if summary.known and summary.undated:
        said.append(_("If those were other matches of the same players, give their dates."))
    if summary.unplayed:
        said.append(
            _("Pairings skipped because they were not played: {count}", count=summary.unplayed)
        )
    return said


def _assumptions(_: Translator, summary: Summary) -> list[Text]:
    said = []
    if summary.results and (summary.ratings or summary.known_ratings):
        said.append(_("The file has ratings, so its results are kept as history and change none."))
    elif summary.results:
        said.append(_("Results rated here, in date order: {count}", count=summary.rated))
    if summary.changes_old_ratings:
        said.append(
            _(
                "If the present ratings already include them, write {no} in a column called "
                "{column}.",
                no=Code("no"),
                column=Code("rated"),
            )
        )
    if summary.has_earlier_seasons or summary.season > 1:
        said.append(_("The file's last season is this club's season {n}.", n=summary.season))
    if summary.default_game:
        game = _.label(VARIANT_NAMES[summary.default_game])
        said.append(_("Rows without a game get this community's default: {game}.", game=game))
    if length := summary.default_length:
        said.append(_("Results without a length get this community's default: {n}.", n=length))
    if summary.results and summary.undated:
        said.append(_("Results without a date get today's."))
    return said
