"""A tournament's message: its sign-up list, and then its bracket or its standings."""

from chatbot.features.tournaments.rounds import round_count
from chatbot.features.tournaments.store import Format, Stage, Tournament
from chatbot.match.views.people import People, fallback_name
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Screen, Style
from chatbot.messages.term_names import describe_terms
from chatbot.messages.text import Bold, Code, Text, lines, plain, quoted
from chatbot.ranking.pairings import StandingsRow, standings_table
from chatbot.refusal import N_
from chatbot.render.sheets import Bracket, Row, Standings

_NAME_LENGTH = 20
FORMAT_NAMES = {Format.KNOCKOUT: N_("Knockout"), Format.ROUNDROBIN: N_("Round robin")}


def no_tournament_screen(_: Translator) -> Screen:
    text = _(
        "There has been no tournament here. Create one below, or give it terms, as in {example}.",
        example=Code("/tournament create knockout 3 tavla"),
    )
    formats = (button(_format(_, each), "tournament", words=f"create {each}") for each in Format)
    return Screen(text, (tuple(formats),))


def tournament_screen(_: Translator, tournament: Tournament, people: People) -> Screen:
    names = {
        each.id: quoted(people[each.player].name, _NAME_LENGTH) for each in tournament.entrants
    }
    title = _.label("Tournament: {format}", format=_format(_, tournament.format))
    head = lines(Bold(title), describe_terms(_, tournament.terms))
    if tournament.stage is Stage.SIGNUP:
        listed = _("Signed up ({n}): {names}", n=len(names), names=", ".join(names.values()) or "–")
        return Screen(lines(head, listed), (_signup_buttons(_, tournament),))
    if tournament.stage is Stage.CANCELLED:
        return Screen(lines(head, _("The tournament was cancelled.")))
    fallback_names = {each.id: fallback_name(_, each.player) for each in tournament.entrants}
    picture: Bracket | Standings
    if tournament.format is Format.KNOCKOUT:
        picture = Bracket(
            title, _bracket_columns(tournament, names), _bracket_columns(tournament, fallback_names)
        )
        listing, champion = "", tournament.pairings[-1].winner
    else:
        standings = _standings(tournament)
        rows = [
            Row(
                str(at),
                names[each],
                (f"{wins}–{played - wins}",),
                fallback_name=fallback_names[each],
            )
            for at, (each, wins, played) in enumerate(standings, 1)
        ]
        picture = Standings(title, tuple(rows))
        listing = "\n".join(f"{row.place}. {row.name} {row.figures[0]}" for row in rows)
        champion = standings[0].entrant if standings[0].wins else None
    status = _status(_, tournament, names.get(champion or 0))
    alt_text = plain(lines(title, status, listing))
    return Screen(lines(head, status, listing), picture=picture, alt_text=alt_text)


def _signup_buttons(_: Translator, tournament: Tournament) -> tuple[Button, ...]:
    def action_button(action: str, label: str, style: Style = Style.PLAIN) -> Button:
        return button(label, "tournament", words=f"{action} {tournament.id}", style=style)

    join = action_button("join", _.label("Join"), Style.PRIMARY)
    return join, action_button("leave", _.label("Leave")), action_button("start", _.label("Start"))


def _format(_: Translator, format: Format) -> str:
    return _.label(FORMAT_NAMES[format])


def _status(_: Translator, tournament: Tournament, champion: str | None) -> Text:
    if tournament.stage is Stage.RUNNING:
        return _("Round {n} of {rounds}.", n=tournament.round, rounds=round_count(tournament))
    if champion is None:
        return _("The tournament is over, and nobody won it.")
    return ("🏆 ", *_("{name} wins the tournament.", name=Bold(champion)))


def _bracket_columns(tournament: Tournament, names: dict[int, str]) -> tuple[tuple[str, ...], ...]:
    def shown(entrant: int | None) -> str:
        return names[entrant] if entrant else "–"

    entered = (entrant for pairing in tournament.in_round(1) for entrant in pairing.entrants)
    columns = [tuple(map(shown, entered))]
    for number in range(1, round_count(tournament) + 1):
        pairings = tournament.in_round(number)
        winners = tuple(shown(each.winner) if each.is_decided else "" for each in pairings)
        columns.append(winners or ("",) * (len(columns[-1]) // 2))
    return tuple(columns)


def _standings(tournament: Tournament) -> list[StandingsRow[int]]:
    results = [
        (one, other, winner)
        for _round, _slot, (one, other), _match, winner, is_decided in tournament.pairings
        if is_decided and one and other
    ]
    return standings_table([entrant.id for entrant in tournament.entrants], results)
