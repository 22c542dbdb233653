"""The names that people and programs use for the four variants."""

from chatbot.formats.folding import fold_accents
from chatbot.rules.variants import BACKGAMMON, NACKGAMMON, NARDE, TAVLA, Variant

_NAMES = {
    BACKGAMMON: "backgammon, standard, bg, modern tavla, короткие нарды, короткие, бэкгаммон",
    NACKGAMMON: "nackgammon, nack, нэкгаммон",
    TAVLA: "turkish tavla, türk tavlası, tavla, тавла",
    NARDE: "long narde, long nardy, uzun tavla, narde, nardy, длинные нарды, длинные, нарды",
}
NAMES = {name: game for game, names in _NAMES.items() for name in names.split(", ")}
_FOLDED = {fold_accents(name): game for name, game in NAMES.items()}


def variant_named(name: str) -> Variant | None:
    return _FOLDED.get(" ".join(fold_accents(name).split()))
