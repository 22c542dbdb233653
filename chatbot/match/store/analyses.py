"""The stored form of an analysis and of a choice. The snapshot's `FORMAT` covers it too."""

from chatbot.analysis.judgements import Mistake
from chatbot.analysis.levels import Engine
from chatbot.analysis.options import Analysis, Chances, Choice, CubeAction, CubeEquities, Option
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


def encode_analysis(analysis: Analysis) -> Json:
    return {
        "rules": encode_rules(analysis.match.rules),
        "state": encode_match(analysis.match),
        "engine": analysis.engine.value,
        "options": [
            [encode_choice(choice), round(equity, 5), [round(each, 4) for each in chances]]
            for choice, equity, chances in analysis.options
        ],
        "cube": analysis.cube,
    }


def decode_analysis(data: Json) -> Analysis:
    match = decode_match(data["state"], decode_rules(data["rules"]))
    options = tuple(
        Option(decode_choice(choice, match), equity, Chances(*chances))
        for choice, equity, chances in data["options"]
    )
    cube = data["cube"] and CubeEquities(*data["cube"])
    return Analysis(match, Engine(data["engine"]), options, cube)


def encode_mistake(mistake: Mistake) -> Json:
    return encode_analysis(mistake.analysis) | {"played": encode_choice(mistake.played)}


def decode_mistake(data: Json) -> Mistake:
    analysis = decode_analysis(data)
    return Mistake(analysis, decode_choice(data["played"], analysis.match))


def encode_choice(choice: Choice) -> list[list[int]] | str:
    return encode_steps(choice.steps) if isinstance(choice, Play) else choice.value


def decode_choice(data: list[list[int]] | str, match: Match) -> Choice:
    if isinstance(data, str):
        return CubeAction(data)
    steps = decode_steps(data)
    return Play(steps, match.turn.draft(steps).position)
