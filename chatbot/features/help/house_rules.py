"""The page of `/rules` that teaches the options of tavla and of long narde."""

from chatbot.messages.language import Translator
from chatbot.messages.text import Code, Text
from chatbot.refusal import N_
from chatbot.rules.dice import Roll
from chatbot.rules.position import Position
from chatbot.rules.turn import Turn
from chatbot.rules.variants import NARDE, TAVLA, Variant

HOUSE_RULES = {
    TAVLA: {
        "nohitandrun": N_(
            "No hit and run. A checker that hits in your own home stays there for that turn: it "
            "may not move on or be borne off. Another checker may join it, or pass through. If "
            "that leaves a die with no move, you do not play that die."
        ),
    },
    NARDE: {
        "lastroll": N_(
            "If the player who moved first bears off first, the other gets one last roll, unless "
            "no roll could help. Bearing off everything with it draws the game: nobody scores, "
            "and that player starts the next. A mars or a koks is judged after that roll."
        ),
        "passblock": N_(
            "You may make six points in a row in passing, if you break the row in the same turn. "
            "Only the position at the end of your turn counts."
        ),
        "nokoks": N_("A koks counts as a mars, worth 2."),
    },
}
"""For each variant, the word that chooses an option, and what the option does."""

_COVERED_HIT = Position.of({8: 2, 6: 4, 5: 4, 4: 3, 2: 2}, {22: 1, 13: 4, 8: 3, 6: 5, 5: 2})
EXAMPLES = {
    TAVLA: (Turn(_COVERED_HIT, Roll(3, 2), TAVLA, hit_and_run=False), "6/3* 5/3"),
    NARDE: (Turn(Position.of({5: 1, 3: 1}, {}), Roll(5, 3), NARDE), "5/off 3/off"),
}
"""The turn and the play in each page's picture."""


def house_rules(_: Translator, variant: Variant) -> list[Text]:
    """Return the page's paragraphs: how to choose an option, and then one for each."""
    options = HOUSE_RULES[variant]
    intro = _(
        "These rules apply only if you add their word to a challenge, as in {example}.",
        example=Code(f"/challenge {variant.name} {next(iter(options))}"),
    )
    return [intro, *((Code(word), "\n", *_(text)) for word, text in options.items())]
