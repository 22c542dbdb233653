"""What the stages of a game and the kinds of error are called."""

from chatbot.analysis.topics import Stage, Topic
from chatbot.refusal import N_

FOCUS_NAMES: dict[Stage | Topic, str] = {
    Stage.OPENING: N_("The opening"),
    Stage.MIDDLE: N_("The middle game"),
    Stage.LATE: N_("The late game"),
    Stage.RACE: N_("The race home"),
    Topic.SAFETY: N_("Playing safe"),
    Topic.HITTING: N_("Hitting"),
    Topic.POINTS: N_("Making points"),
    Topic.ANCHORS: N_("Anchors"),
    Topic.PRIMES: N_("Blocking"),
    Topic.BACK_CHECKERS: N_("Back checkers"),
    Topic.RACING: N_("Racing and bearing off"),
    Topic.GAMMONS: N_("Gammons"),
    Topic.OTHER: N_("Other plays"),
    Topic.MISSED_DOUBLE: N_("Missed doubles"),
    Topic.WRONG_DOUBLE: N_("Wrong doubles"),
    Topic.WRONG_TAKE: N_("Wrong takes"),
    Topic.WRONG_DROP: N_("Wrong drops"),
}
