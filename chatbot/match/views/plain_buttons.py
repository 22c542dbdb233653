"""A turn's buttons without notation: each has a point's number and the dice to move from it."""

from chatbot.match.store.records import StoredMatch
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.play_words import point_words
from chatbot.messages.screen import Button, Keyboard, Layout, Style, in_rows
from chatbot.people.store.preferences import Preferences
from chatbot.rules.taps import Tap, next_taps, taps_for_turn

_NARROW_COLUMNS = {2: 4, 3: 3, 4: 3}
"""How many buttons fit across a phone, by the number of dice in their labels."""


def plain_buttons(
    _: Translator, stored: StoredMatch, preferences: Preferences, room: Layout
) -> Keyboard:
    """Return rows for each die, and then for one checker with several dice."""
    if room.has_few_edits:
        return _arranged(_grouped(_, stored, list(taps_for_turn(stored.match.turn))), room)
    draft, most = stored.draft, room.rows * room.columns
    taps = [tap for tap in next_taps(draft) if stored.picked in (None, tap.source)]
    if not stored.picked and (preferences.pick_first or _count(taps, dice=1) > most):
        points = sorted({step.source for step in draft.next_steps()}, reverse=True)
        picks = [button(point_words(_, p), "pick", stored.decision_id, str(p)) for p in points]
        return in_rows(picks, room.columns)
    # A tap with several dice only saves presses, so those give way where room is short.
    most_dice = max(dice for dice in range(1, 5) if _count(taps, dice) <= most)
    return _arranged(_grouped(_, stored, [t for t in taps if len(t.dice) <= most_dice]), room)


def _count(taps: list[Tap], dice: int) -> int:
    return sum(len(tap.dice) <= dice for tap in taps)


def _grouped(_: Translator, stored: StoredMatch, taps: list[Tap]) -> list[tuple[int, list[Button]]]:
    """Return the buttons for each choice of dice, with how many dice that is. Colours alternate."""

    def dice_of(tap: Tap) -> tuple[int, ...]:
        return tuple(sorted(tap.dice, reverse=True))

    def tap_button(tap: Tap, style: Style) -> Button:
        dice = list(map(str, tap.dice))
        label = f"{point_words(_, tap.source)} 🎲{'+'.join(dice)}"
        return button(label, "tap", stored.decision_id, f"{tap.source} {''.join(dice)}", style)

    choices = sorted(set(map(dice_of, taps)), key=lambda dice: (len(dice), -dice[0]))
    styles = Style.PRIMARY, Style.PLAIN
    return [
        (len(dice), [tap_button(tap, styles[index % 2]) for tap in taps if dice_of(tap) == dice])
        for index, dice in enumerate(choices)
    ]


def _arranged(groups: list[tuple[int, list[Button]]], room: Layout) -> Keyboard:
    """Start a new row for each group if there is room, and otherwise fill the rows."""
    rows: list[tuple[Button, ...]] = []
    for dice, buttons in groups:
        columns = min(_NARROW_COLUMNS.get(dice, room.columns), room.columns)
        row_count = -(-len(buttons) // columns)
        rows += in_rows(buttons, -(-len(buttons) // row_count))
    if len(rows) <= room.rows:
        return tuple(rows)
    return in_rows([each for _dice, buttons in groups for each in buttons], room.columns)
