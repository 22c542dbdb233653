"""How long it takes to list every legal play, beside a plain walk of every order of steps."""

from benchmarks import corpus
from benchmarks.timing import milliseconds_each
from chatbot.api import BACKGAMMON, NARDE, Position, Turn, legal_plays
from chatbot.rules.turn import Draft


def listed(turn: Turn) -> object:
    return legal_plays(turn.start, turn.roll, turn.variant)


def walked(turn: Turn) -> object:
    def ends(draft: Draft) -> set[Position]:
        onward = [ends(draft.then(step)) for step in draft.open_steps()]
        return set().union(*onward) if onward else {draft.position}

    return ends(turn.draft())


def main() -> None:
    for variant in (BACKGAMMON, NARDE):
        turns = corpus.turns(variant)
        ours, plain = milliseconds_each(turns, listed, walked)
        print(
            f"{variant.name}, {len(turns)} positions from {corpus.SOURCE}: {ours:.3f} ms each, "
            f"{plain / ours:.1f} times as fast as the plain walk ({plain:.2f} ms)"
        )


if __name__ == "__main__":
    main()
