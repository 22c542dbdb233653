"""The topics of `/help`, and the commands under each."""

from typing import NamedTuple

from chatbot.refusal import N_

MOVES = "moves"


class Topic(NamedTuple):
    title: str
    commands: str
    """Their names, separated by spaces. Those of a feature that is not enabled are not shown."""


TOPICS = {
    "opponents": Topic(
        N_("Opponents"), "play challenge computer invite join find accept decline games watch"
    ),
    MOVES: Topic(
        N_("In a match"),
        "board table roll move undo done double take drop beaver hint takeback position resign "
        "stop verify",
    ),
    "study": Topic(
        N_("Getting better"), "rules review progress puzzle daily analyse history replay export"
    ),
    "club": Topic(N_("The club"), "leaderboard profile tournament league ladder result admin"),
    "account": Topic(N_("Your account"), "settings vacation link forget"),
}


def topic_of(word: str) -> str | None:
    """Return the topic that has this name, or this command."""
    if word in TOPICS:
        return word
    return next((name for name, topic in TOPICS.items() if word in topic.commands.split()), None)
