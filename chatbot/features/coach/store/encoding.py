"""The stored form of judgements and reviews. The snapshot's `FORMAT` covers it too."""

from chatbot.analysis.breakdowns import Breakdown, Losses
from chatbot.analysis.judgements import Judgement
from chatbot.analysis.levels import Engine
from chatbot.analysis.review import Performance, Review
from chatbot.analysis.topics import Stage, Topic
from chatbot.match.store.analyses import (
    decode_mistake,
    encode_analysis,
    encode_choice,
    encode_mistake,
)
from chatbot.match.store.snapshot import (
    Json,
    decode_rules,
    encode_rules,
)
from chatbot.rules.seats import Pair


def encode_review(review: Review) -> Json:
    return {
        "rules": encode_rules(review.rules),
        "engine": review.engine.value,
        "performances": [performance._asdict() for performance in review.performances],
        "course": review.course,
        "mistakes": list(map(encode_mistake, review.mistakes)),
        "breakdowns": review.breakdowns and list(map(encode_breakdown, review.breakdowns)),
        "without_luck": review.without_luck,
    }


def decode_review(data: Json) -> Review:
    return Review(
        decode_rules(data["rules"]),
        Engine(data["engine"]),
        Pair(*(Performance(**performance) for performance in data["performances"])),
        tuple(map(tuple, data["course"])),
        tuple(map(decode_mistake, data["mistakes"])),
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
        "played": encode_choice(played),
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
        [*decode_mistake(data), *figures, data["topic"] and Topic(data["topic"])]
    )
