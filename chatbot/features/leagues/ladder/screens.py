"""A ladder's rungs."""

from collections import Counter

from chatbot.db.database import Transaction
from chatbot.features.leagues.ladder.rungs import leader_of
from chatbot.features.tournaments.event import Stage
from chatbot.features.tournaments.screens.standings import champion_line, usual_buttons
from chatbot.features.tournaments.screens.table import page_of, table_screen
from chatbot.features.tournaments.screens.view import EventView, load_notice_view
from chatbot.match.store.notices import Notice
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen, Style
from chatbot.messages.text import Code, lines
from chatbot.ranking.systems.field import Place
from chatbot.render.sheets import Standings


def introduction(_: Translator) -> Screen:
    text = _(
        "On a ladder you challenge a player a few rungs up, and take their rung if you win. "
        "Create one below, or give it terms, as in {example}.",
        example=Code("/ladder create 3 tavla reach 3"),
    )
    return Screen(text, ((button(_.label("Create a ladder"), "ladder", words="create"),),))


async def rungs_page(_tx: Transaction, view: EventView, page: int | None) -> Screen:
    _, ladder = view.translator, view.event
    wins = Counter(each.winner for each in ladder.pairings)
    losses = Counter(each.loser for each in ladder.pairings)
    places = [Place(each.id, wins[each.id], losses[each.id]) for each in ladder.present]
    rows, page, count = page_of(view, places, page)
    sheet = Standings(view.title, rows, (_.label("Won–lost"),), _.label("Nobody has joined yet."))
    keyboard = usual_buttons(view, page, count)
    if ladder.stage is Stage.FINISHED:
        return table_screen(view, champion_line(view, leader_of(ladder)), sheet, keyboard)
    rules = _(
        "Rungs that a challenge can reach: {n}. Without a match for {time}, you slide down.",
        n=ladder.plan.reach,
        time=_.duration(ladder.plan.period or 0),
    )
    status = lines(rules, _("The event is paused.") if ladder.is_paused else ())
    actions = (
        view.button(_.label("Join"), "join"),
        view.button(_.label("Challenge"), "challenge", style=Style.PRIMARY),
        view.button(_.label("Play now"), "play"),
    )
    return table_screen(view, status, sheet, (actions, *keyboard))


async def show_ladder(tx: Transaction, notice: Notice) -> tuple[Translator, Screen] | None:
    view = await load_notice_view(tx, notice)
    if view.event.stage is Stage.CANCELLED:
        return None
    return view.translator, await rungs_page(tx, view, None)
