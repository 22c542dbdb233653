"""The names that people and programs use for the four variants."""

from chatbot.formats.folding import fold
from chatbot.rules.variants import BACKGAMMON, NACKGAMMON, NARDE, TAVLA, Variant

_NAMES = {
    BACKGAMMON: "backgammon, standard, bg, modern tavla, короткие нарды, короткие, бэкгаммон",
    NACKGAMMON: "nackgammon, nack, нэкгаммон",
    TAVLA: "turkish tavla, tavla, тавла",
    NARDE: "long narde, long nardy, uzun tavla, narde, nardy, длинные нарды, длинные, нарды",
}
NAMES = {fold(name): game for game, names in _NAMES.items() for name in names.split(", ")}


def variant_named(name: str) -> Variant | None:
    return NAMES.get(" ".join(fold(name).split()))
