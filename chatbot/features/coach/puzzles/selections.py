"""Reading which puzzles a player asks for, from a button or in any language."""

from functools import cache
from typing import NamedTuple

from chatbot.analysis.puzzles import Focus, TopicGroup, is_about_cube, occurs_in
from chatbot.analysis.topics import Stage, Topic
from chatbot.messages.language import LANGUAGES, Translator, translator_for
from chatbot.messages.term_names import VARIANT_NAMES
from chatbot.messages.terms import read_variant
from chatbot.messages.terms.vocabulary import key, vocabulary
from chatbot.messages.text import Code, Text, join, quoted
from chatbot.messages.topic_names import FOCUS_NAMES
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.variants import Variant

FOCUSES: tuple[Focus, ...] = (*TopicGroup, *Stage, *Topic)

_CUBE_NAME = N_("The cube")
_MOST_WORDS = 8
_SYNONYMS: dict[Focus, str] = {
    TopicGroup.CUBE: "doubling, doubling cube, küp, katlama, куб, кубик, удвоение, удвоения",
    Stage.OPENING: "openings, açılış, дебют, дебюты, начало",
    Stage.MIDDLE: "middle game, oyun ortası, orta oyun, миттельшпиль, середина",
    Stage.LATE: "late game, endgame, oyun sonu, эндшпиль, концовка",
    Stage.RACE: "races, yarış, гонка",
    Topic.SAFETY: "safe, blots, güvenlik, açık, безопасность",
    Topic.HITTING: "hit, hits, kırma, kırmak, vurma, удар, удары, бой",
    Topic.POINTS: "point, kapı, kapılar, kapı alma, пункт, пункты",
    Topic.ANCHORS: "anchor, çapa, якорь, якоря",
    Topic.PRIMES: "prime, priming, blocks, blok, блок, блоки, прайм, заслон",
    Topic.BACK_CHECKERS: "back, gerideki pullar, задние шашки",
    Topic.RACING: "bearing off, bear off, toplama, выброс",
    Topic.GAMMONS: "gammon, mars, марс, марсы",
    Topic.MISSED_DOUBLE: "double, doubles, katla, удвоить",
    Topic.WRONG_TAKE: "take, takes, kabul, принять",
    Topic.WRONG_DROP: "drop, drops, pass, çekil, пас",
}


class SelectionRefused(Reason):
    UNKNOWN = N_("I have no puzzles on {word}. Name a game, one of these, or both: {topics}")
    NO_CUBE = N_("{game} is played without the cube. For puzzles on it, try {example}.")
    NO_HITS = N_("{game} has no hitting, so it has no such puzzles. Try {example}.")


class Selection(NamedTuple):
    focus: Focus | None = None
    variant: Variant | None = None

    @property
    def words(self) -> str:
        """The selection as a button carries it."""
        return " ".join(filter(None, [self.focus, self.variant.name if self.variant else None]))


def read_selection(_: Translator, text: str) -> Selection:
    """Read a focus, a game, or both in either order. Raises `Refusal`."""
    words = text.split()
    for cut in range(len(words) + 1 if len(words) <= _MOST_WORDS else 0):
        first, rest = " ".join(words[:cut]), " ".join(words[cut:])
        for topic, game in ((first, rest), (rest, first)):
            focus = _focuses_by_key().get(_key(topic))
            if (focus or not topic) and (_is_game(game) or not game):
                return _require_possible(_, Selection(focus, read_variant(game)))
    raise Refusal(SelectionRefused.UNKNOWN, word=Code(quoted(text)), topics=_listed(_))


def focus_name(_: Translator, focus: Focus) -> str:
    return _.label(_CUBE_NAME if isinstance(focus, TopicGroup) else FOCUS_NAMES[focus])


def _require_possible(_: Translator, asked: Selection) -> Selection:
    focus, variant = asked
    if variant and not occurs_in(focus, variant):
        raise Refusal(
            SelectionRefused.NO_CUBE if is_about_cube(focus) else SelectionRefused.NO_HITS,
            game=_(VARIANT_NAMES[variant.name]),
            example=Code(f"/puzzle {focus} backgammon"),
        )
    return asked


def _listed(_: Translator) -> Text:
    return join((Code(focus_name(_, focus)) for focus in FOCUSES), ", ")


def _is_game(words: str) -> bool:
    setting = vocabulary().phrases.get(key(words))
    return setting is not None and setting.field == "variant"


@cache
def _focuses_by_key() -> dict[str, Focus]:
    """Map names to focuses. In a clash a button's value wins, then a label, then a synonym."""
    names = [(name, focus) for focus, listed in _SYNONYMS.items() for name in listed.split(", ")]
    for _ in map(translator_for, LANGUAGES):
        names += ((focus_name(_, focus), focus) for focus in FOCUSES)
    names += ((focus.value, focus) for focus in FOCUSES)
    return {_key(name): focus for name, focus in names}


def _key(name: str) -> str:
    return key(name.replace("_", " "))
