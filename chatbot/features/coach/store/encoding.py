"""The stored form of analyses, judgements and reviews. The snapshot's `FORMAT` covers it too."""

from chatbot.analysis.breakdowns import Breakdown, Losses
from chatbot.analysis.judgements import Judgement, Mistake
from chatbot.analysis.levels import Engine
from chatbot.analysis.options import Analysis, Chances, Choice, CubeAction, CubeEquities, Option
from chatbot.analysis.review import Performance, Review
from chatbot.analysis.topics import Stage, Topic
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
from chatbot.rules.seats import Pair


def encode_review(review: Review) -> Json:
    return {
        "rules": encode_rules(review.rules),
        "engine": review.engine.value,
        "performances": [performance._asdict() for performance in review.performances],
        "course": review.course,
        "mistakes": list(map(_encode_mistake, review.mistakes)),
        "breakdowns": review.breakdowns and list(map(encode_breakdown, review.breakdowns)),
        "without_luck": review.without_luck,
    }


def decode_review(data: Json) -> Review:
    return Review(
        decode_rules(data["rules"]),
        Engine(data["engine"]),
        Pair(*(Performance(**performance) for performance in data["performances"])),
        tuple(map(tuple, data["course"])),
        tuple(map(_decode_mistake, data["mistakes"])),
        Pair(*map(decode_breakdown, data["breakdowns"])) if data.get("breakdowns") else None,
        data.get("without_luck"),
    )


def encode_breakdown(breakdown: Breakdown) -> Json:
    return breakdown._asdict()


def decode_breakdown(data: Json) -> Breakdown:
    return Breakdown(
        Losses(*data["checker"]),
        Losses(*data["cube"]),
        {Stage(stage): Losses(*losses) for stage, losses in data["stages"].items()},
        {Topic(topic): Losses(*losses) for topic, losses in data["topics"].items()},
    )


def encode_judgement(judgement: Judgement) -> Json:
    analysis, played, counts, luck, swing, chance, topic = judgement
    return encode_analysis(analysis) | {
        "played": _encode_choice(played),
        "counts": counts,
        "luck": round(luck, 5),
        "swing": round(swing, 5),
        "chance": round(chance, 4),
        "topic": topic,
    }


def has_analysis(judgement: Json) -> bool:
    """Return False for a judgement from revision 0008 or earlier, which cannot be decoded."""
    return "options" in judgement


def decode_judgement(data: Json) -> Judgement:
    figures = (data[name] for name in ("counts", "luck", "swing", "chance"))
    return Judgement._make(
        [*_decode_mistake(data), *figures, data["topic"] and Topic(data["topic"])]
    )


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
