"""Finding a match, playing it and looking at records, in a chat with 250 running matches."""

from dataclasses import replace

from benchmarks.large.stage import Case, Stage, Work, presses, says, sends, unreported
from chatbot.match.store import match_lists, matches
from chatbot.rules.seats import Pair
from tests.support.practice import MUST_TAKE

RACE = "XGID=-BBB----------------bbb---:0:0:1:21:0:0:0:5:10"


def dice(*throws: tuple[int, int]) -> Case:
    """Script the dice or, with no throws, go back to the real ones."""

    async def script(stage: Stage) -> None:
        stage.script(throws)
        if not throws:
            stage.dice = None

    return Case("", script)


async def count_as_played(stage: Stage) -> None:
    """Have both players count as having acted in the latest match, so that it is rated."""
    async with stage.manager.change() as change:
        stored = await change.lock((await match_lists.open_ids(change.tx))[-1])
        await matches.save(change.tx, replace(stored, has_acted=Pair(True, True)))


def _inline(stage: Stage) -> Work:
    return stage.bot.router.inline(stage.who("Tia/telegram").origin(), "5 tavla")


_MEETING = [
    says("Ada", "/help"),
    says("Ada", "/rules"),
    says("Ada", "/play"),
    says("Ada", "/settings walnut"),
    says("Ada", "/vacation 2d"),
    says("Ada", "/vacation off"),
    says("Ada", "/games"),
    says("Ada", "/watch"),
    says("Onlooker", "/board", "which match?", is_refused=True),
    says("Ada", "/challenge"),
    says("Ada", "/decline #{match}"),
    says("Ada/private", "/invite"),
    says("Member9/private", "/join {invitation}"),
    says("Member9/private", "/resign match"),
    presses("Member9/private", "cancel", "Cancel"),
    unreported(presses("Member9/private", "concede", "")),
    says("Ada/private", "/find"),
    says("Ben/private", "/find", "paired"),
    unreported(says("Ben/private", "/decline")),
    unreported(says("Ada/private", "/decline #{match}")),
    Case("an inline query", _inline),
    sends("Tia/telegram", "inline", "", "Back from an inline query"),
]
_TURNS = [
    dice((3, 1), (6, 5), (4, 2), (6, 1), (5, 2), (4, 3)),
    unreported(says("Ada", "/challenge session beavers", to="Cem")),
    says("Cem", "/accept"),
    says("Ada", "/position #{match}"),
    says("Ada", "/board #{match}"),
    says("Ada", "/hint #{match}"),
    sends("Ada", "pick", "8", "Pick a checker"),
    sends("Ada", "tap", "8 3", "A plain step"),
    says("Ada", "/undo #{match}"),
    sends("Ada", "draft", "8-3", "A page's draft"),
    unreported(says("Ada", "/undo #{match}")),
    sends("Ada", "hop", "8/5", "A step in notation"),
    sends("Ada", "step", "6/5", "A step that waits for Done"),
    says("Ada", "/done #{match}"),
    says("Cem", "/roll"),
    says("Cem", "/move 24/13"),
    says("Ada", "/double #{match}"),
    says("Cem", "/beaver"),
    sends("Ada", "finish", "8-4 6-2", "A page's play"),
    unreported(says("Cem", "/double")),
    says("Ada", "/take #{match}"),
    says("Cem", "13/7 8/7", "typed without a command"),
    unreported(says("Ada", "/double #{match}")),
    says("Cem", "/drop"),
    unreported(says("Cem", "/stop")),
    unreported(presses("Cem", "concede", "")),
    dice(),
]
_RESULT = [
    unreported(says("Ada", "/challenge 5", to="Ben")),
    presses("Ben", "accept:{match}", "Accept, between two long careers"),
    Case("", count_as_played),
    says("Ben", "/stop #{match}"),
    presses("Ben", "concede", "A rated result between two long careers"),
    presses("Ada", "rematch:{match}", "Rematch"),
    unreported(says("Ada", "/decline #{match}")),
    says("Ada", "/result Ada Member1200 7-3"),
    presses("Member1200", "result:{match}:.*confirm", "Confirm a result"),
    says("Mod", '/result Ada guest "Ann Lee" 7-3', "a new guest"),
]
_COMPUTER = [
    says("Ada/private", "/computer", "the last level"),
    unreported(says("Ada/private", "/stop #{match}")),
    unreported(presses("Ada/private", "concede", "")),
    says("Ada/private", "/computer adaptive"),
    unreported(says("Ada/private", "/stop #{match}")),
    unreported(presses("Ada/private", "concede", "")),
    sends("Ada/private", "levels", "", "The levels"),
    unreported(says("Ben/private", "/settings tutor on")),
    says("Ben/private", f"/computer {MUST_TAKE}")._replace(name="/computer, from a position"),
    unreported(says("Ben/private", "/drop")),
    presses("Ben/private", "retry", "Try again"),
    unreported(says("Ben/private", "/drop")),
    presses("Ben/private", "playon", "Play on"),
    says("Ben/private", "/takeback"),
    says("Ada/private", f"/analyse {RACE}")._replace(name="/analyse"),
    presses("Ada/private", "rollout", "Roll out"),
]
_RECORDS = [
    says("Ada", "/history"),
    says("Ada", "/profile"),
    says("Ben", "/profile Ada"),
    says("Ada", "/leaderboard"),
    says("Ada", "/leaderboard everywhere 5000"),
    says("Ada", "/leaderboard season 1 page 200"),
]
SCENES = _MEETING, _TURNS, _RESULT, _COMPUTER, _RECORDS
