"""The text and pictures of `/rules`: enough to play a first game, and the house rules."""

from dataclasses import replace

from chatbot.features.help.house_rules import EXAMPLES, HOUSE_RULES, house_rules
from chatbot.formats.reading import read_play
from chatbot.match.views.picture import alt_text, arrows_of, position_picture, styled
from chatbot.messages.buttons import button
from chatbot.messages.first_game import first_game_button
from chatbot.messages.language import Translator
from chatbot.messages.play_words import is_plain, without_notation
from chatbot.messages.screen import Screen, in_rows
from chatbot.messages.term_names import VARIANT_NAMES
from chatbot.messages.text import Bold, Code, Text, join, lines
from chatbot.people.store.preferences import Preferences
from chatbot.refusal import N_
from chatbot.render.description import BoardPicture, Die
from chatbot.rules.dice import Roll
from chatbot.rules.game import Game
from chatbot.rules.match import Match
from chatbot.rules.position import Position
from chatbot.rules.ruleset import SESSION, Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.turn import Turn
from chatbot.rules.variants import BACKGAMMON, NACKGAMMON, NARDE, TAVLA, VARIANTS, Variant

_TITLES = {
    "moving": N_("Moving"),
    "winning": N_("Winning"),
    "starting": N_("Openings and tips"),
    "options": N_("House rules"),
}
PAGES = tuple(_TITLES)

_GOAL = N_(
    "Race your 15 checkers from 24 down to your home, points 6 to 1, and then bear them off. "
    "Your opponent counts the points from their own end."
)
_DICE = N_(
    "Each die moves one checker that many points, and a double is played four times. Use both "
    "dice if you can. If only one or the other can be played, play the higher."
)
_HITTING = N_(
    "Two opposing checkers close a point. Land on a single one, a blot, and it goes to the bar. "
    "It must enter again from the far end before its owner moves anything else."
)
_HEAD = N_(
    "Both sides travel the same way round. Nobody is hit: one checker holds a point. Only one "
    "checker may leave the head, point 24, in a turn; on your first turn 3-3, 4-4 and 6-6 let "
    "two leave."
)
_WALL = N_(
    "You may not make six points in a row, even in passing, until an opposing checker is past them."
)
_NACK = N_("Nackgammon is backgammon with two more checkers at the back, for a longer fight.")
_OPENING_ROLL = N_("Each player rolls one die, and the higher plays both to open the game.")
_LOTS = N_(
    "A roll of the dice decides who starts the first game. After that, the last game's "
    "winner starts."
)
_BEARING_OFF = N_(
    "With all your checkers home, a die bears one off from its point. A die above your highest "
    "checker bears that one off. The first to bear off all 15 wins a point."
)
_GAMMON = N_(
    "If the loser has none off it is a gammon, worth 2. If they also have a checker on the bar or "
    "in the winner's home it is a backgammon, worth 3."
)
_CUBE = N_(
    "Before you roll you may double the stake. Your opponent drops and loses the game, or takes, "
    "and then only they may double next. Nobody doubles in the Crawford game, the first in which "
    "a player needs just one point."
)
_MARS = N_("If the loser has none off it is a mars, worth 2. There is no doubling cube.")
_KOKS = N_("If they also still have a checker on their own 19 to 24 it is a koks, worth 3.")
_TIPS = (
    N_("Make points next to each other, your 5, 4 and 7 first: they block."),
    N_("Hit when you can early on, and keep blots more than 6 pips from enemy checkers."),
    N_(
        "If you lead the race (fewer pips), run for home. If you are behind, hold a point in "
        "your opponent's home and wait for a chance to hit."
    ),
)
_NARDE_TIPS = (
    N_("Take a checker from the head every turn, or the last ones will be shut in."),
    N_("Hold points just in front of your opponent's head, your 11 to 7."),
    N_("Hold a point in each quarter of the board, so that your checkers have somewhere to land."),
)
_RACE = (_GOAL, _DICE, _HITTING)
_TEXTS = {
    BACKGAMMON: ((*_RACE, _OPENING_ROLL), (_BEARING_OFF, _GAMMON, _CUBE), _TIPS),
    NACKGAMMON: ((_NACK, *_RACE, _OPENING_ROLL), (_BEARING_OFF, _GAMMON, _CUBE), _TIPS),
    TAVLA: ((*_RACE, _LOTS), (_BEARING_OFF, _MARS), _TIPS),
    NARDE: ((_GOAL, _DICE, _HEAD, _WALL, _LOTS), (_BEARING_OFF, _MARS, _KOKS), _NARDE_TIPS),
}

_POINT_MAKERS = {(3, 1): "8/5 6/5", (4, 2): "8/4 6/4", (6, 1): "13/7 8/7"}
_STANDARD = _POINT_MAKERS | {(5, 3): "8/3 6/3", (6, 5): "24/13"}
OPENINGS = {
    BACKGAMMON: _STANDARD,
    NACKGAMMON: _POINT_MAKERS | {(4, 3): "24/20 23/20", (6, 5): "24/18 23/18"},
    TAVLA: _STANDARD | {(6, 6): "24/18(2) 13/7(2)"},
    NARDE: {(6, 6): "24/18(2)", (4, 4): "24/16(2)", (5, 5): "24/4", (6, 5): "24/13"},
}
_BEARING_OFF_EXAMPLE = Position.of({5: 3, 4: 3, 3: 2, 2: 2, 1: 2}, {9: 2, 6: 5, 5: 4, 4: 4})


def rules_screen(
    _: Translator, variant: Variant, page: str, preferences: Preferences, *, has_computer: bool
) -> Screen:
    """Draw one of `PAGES`, or the first if the variant has no such page."""
    game = _.label(VARIANT_NAMES[variant.name])
    own_pages = [each for each in PAGES if each != "options" or variant in HOUSE_RULES]
    page = page if page in own_pages else PAGES[0]
    if page == "options":
        paragraphs = house_rules(_, variant)
    else:
        paragraphs = [_(text) for text in _TEXTS[variant][PAGES.index(page)]]
    if page == "starting":
        paragraphs = [
            _openings(_, variant, preferences),
            lines(*(("• ", *tip) for tip in paragraphs)),
        ]
    pages = tuple(
        button(_.label(_TITLES[other]), "rules", words=f"{variant.name} {other}")
        for other in own_pages
        if other != page
    )
    games = tuple(
        button(_.label(VARIANT_NAMES[other]), "rules", words=f"{other} {PAGES[0]}")
        for other in VARIANTS
        if other != variant.name
    )
    picture = styled(illustration(_, variant, page), preferences)
    text = join([Bold(f"{game}: {_.label(_TITLES[page])}"), *paragraphs], "\n\n")
    first = ((first_game_button(_, variant.name),),) if has_computer else ()
    return Screen(text, (*in_rows(pages, 2), games, *first), picture, alt_text(_, picture))


def _openings(_: Translator, variant: Variant, preferences: Preferences) -> Text:
    def written(play: str) -> str:
        return without_notation(_, play) if is_plain(preferences.buttons, variant) else play

    listed = ((f"{Roll(*dice)}: ", Code(written(play))) for dice, play in OPENINGS[variant].items())
    intro = _("Some first plays. Each pair is the point to leave and the point to reach:")
    return lines(intro, *listed)


def illustration(_: Translator, variant: Variant, page: str) -> BoardPicture:
    def showing(position: Position) -> BoardPicture:
        match = Match(Ruleset(variant, SESSION), Pair(0, 0), Game(1, position, Seat.FIRST))
        picture = position_picture(_, match, Pair(_.label("You"), _.label("Your opponent")))
        sides = Pair(*(side._replace(score="") for side in picture.sides))
        return replace(picture, sides=sides, heading="", cube=None)

    if page == "moving":
        return replace(showing(variant.start), shows_route=True)
    dice, text = next(iter(OPENINGS[variant].items()))
    turn = Turn(variant.start, Roll(*dice), variant)
    if page == "winning":
        turn, text = Turn(_BEARING_OFF_EXAMPLE, Roll(6, 3), variant), "5/off 3/off"
    elif page == "options":
        turn, text = EXAMPLES[variant]
    play = read_play(text, turn)
    arrows = arrows_of(Seat.FIRST, play.steps, is_draft=True)
    return replace(showing(play.after), arrows=arrows, dice=tuple(map(Die, turn.roll.dice)))
