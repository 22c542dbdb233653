"""The stored form of analyses, judgements and reviews. The snapshot's `FORMAT` covers it too."""

from chatbot.analysis.judgements import Judgement, Mistake
from chatbot.analysis.levels import Engine
from chatbot.analysis.options import Analysis, Chances, Choice, CubeAction, CubeEquities, Option
from chatbot.analysis.review import Performance, Review
from chatbot.match.store.snapshot import (
    Json,
    decode_match,
    decode_rules,
    decode_steps,
    encode_match,
    encode_rules,
    encode_steps,
)
from chatbot.rules.match import Match
from chatbot.rules.plays import Play
from chatbot.rules.seats import Pair, Seat


def encode_review(review: Review) -> Json:
    return {
        "rules": encode_rules(review.rules),
        "engine": review.engine.value,
        "performances": [performance._asdict() for performance in review.performances],
        "course": review.course,
        "mistakes": list(map(_encode_mistake, review.mistakes)),
    }


def decode_review(data: Json) -> Review:
    return Review(
        decode_rules(data["rules"]),
        Engine(data["engine"]),
        Pair(*(Performance(**performance) for performance in data["performances"])),
        tuple(map(tuple, data["course"])),
        tuple(map(_decode_mistake, data["mistakes"])),
    )


def encode_judgement(judgement: Judgement) -> Json:
    engine, seat, game, loss, counts, luck, chance, mistake = judgement
    return {
        "engine": engine.value,
        "seat": seat.value,
        "game": game,
        "loss": loss,
        "counts": counts,
        "luck": luck,
        "chance": chance,
        "mistake": mistake and _encode_mistake(mistake),
    }


def decode_judgement(data: Json) -> Judgement:
    figures = (data[name] for name in ("game", "loss", "counts", "luck", "chance"))
    mistake = data["mistake"] and _decode_mistake(data["mistake"])
    return Judgement._make([Engine(data["engine"]), Seat(data["seat"]), *figures, mistake])


def encode_analysis(analysis: Analysis) -> Json:
    return {
        "rules": encode_rules(analysis.match.rules),
        "state": encode_match(analysis.match),
        "engine": analysis.engine.value,
        "options": [
            [_encode_choice(choice), round(equity, 5), [round(each, 4) for each in chances]]
            for choice, equity, chances in analysis.options
        ],
        "cube": analysis.cube,
    }


def decode_analysis(data: Json) -> Analysis:
    match = decode_match(data["state"], decode_rules(data["rules"]))
    options = tuple(
        Option(_decode_choice(choice, match), equity, Chances(*chances))
        for choice, equity, chances in data["options"]
    )
    cube = data["cube"] and CubeEquities(*data["cube"])
    return Analysis(match, Engine(data["engine"]), options, cube)


def _encode_mistake(mistake: Mistake) -> Json:
    return encode_analysis(mistake.analysis) | {"played": _encode_choice(mistake.played)}


def _decode_mistake(data: Json) -> Mistake:
    analysis = decode_analysis(data)
    return Mistake(analysis, _decode_choice(data["played"], analysis.match))


def _encode_choice(choice: Choice) -> list[list[int]] | str:
    return encode_steps(choice.steps) if isinstance(choice, Play) else choice.value


def _decode_choice(data: list[list[int]] | str, match: Match) -> Choice:
    if isinstance(data, str):
        return CubeAction(data)
    steps = decode_steps(data)
    return Play(steps, match.turn.draft(steps).position)
