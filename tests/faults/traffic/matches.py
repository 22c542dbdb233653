"""Short matches on a long clock, for the scenes that need a result."""

from functools import partial

from chatbot.formats.notation import write_steps
from tests.adapters.players import stored_match

CLOCK = "20m"
PLAYER_OF = "(SELECT player_id FROM accounts WHERE external_id = ?)"
_OFFERS_OF = f"""SELECT match_id FROM seats JOIN matches ON matches.id = match_id
    WHERE status = 'offered' AND player_id = {PLAYER_OF}"""
OFFER_BETWEEN = f"{_OFFERS_OF} INTERSECT {_OFFERS_OF}"
_SEAT = f"SELECT seat FROM seats WHERE match_id = ? AND player_id = {PLAYER_OF}"
_HAS_STATUS = "SELECT 1 FROM matches WHERE id = ? AND status = ?"


def accounts(*members):
    return [str(member.user.id) for member in members]


async def offer_shown(scene, member, match, label):
    """Wait for the message in the member's chat that has this button of the match."""

    def fits(message):
        is_there = message.chat == member.room
        return is_there and message.buttons.get(label, "::").split(":")[1] == str(match)

    return await scene.until(lambda: member.chat.newest(fits))


async def accept(scene, member, match, label="Accept", status="running"):
    offer = await offer_shown(scene, member, match, label)
    await scene.do(member, partial(member.presses, offer, label), _HAS_STATUS, match, status)


async def get_ready(scene, match, members):
    """Both press Ready at the same time."""
    checks = [await offer_shown(scene, member, match, "Ready") for member in members]
    await scene.together(
        scene.do(
            member,
            partial(member.presses, check, data=f"accept:{match}:0:"),
            _HAS_STATUS,
            match,
            "running",
        )
        for member, check in zip(members, checks, strict=True)
    )


def seat_of(scene, member, match):
    [(seat,)] = scene.sql(_SEAT, match, *accounts(member))
    return seat


async def press_on_board(scene, member, match, verb, words, query=None, **waiting):
    """Press at the stored decision, and wait for the next or for `query` to find the match."""
    [(decision,)] = scene.sql("SELECT decision FROM matches WHERE id = ?", match)
    board = await scene.until(lambda: member.newest(f"#{match} "))
    press = partial(member.presses, board, data=f"{verb}:{match}:{decision}:{words}")
    moved_on = f"SELECT 1 FROM matches WHERE id = ? AND ({query or f'decision > {decision}'})"
    await scene.do(member, press, moved_on, match, **waiting)


def any_decision(scene, match):
    """Return the verb and the words of a button that ends the current decision."""
    state = stored_match(scene.storm.bot, match)
    if not state.game.roll:
        return "take" if state.game.doubled else "roll", ""
    return "move", write_steps(scene.choose.choice(list(state.turn.plays.values())).steps)


async def both_act(scene, match, members):
    """Until then, nothing that ends a match is rated."""
    seated, acted = {seat_of(scene, member, match): member for member in members}, set()
    while len(acted) < 2:
        acted.add(seat := stored_match(scene.storm.bot, match).game.actor)
        await press_on_board(scene, seated[seat], match, *any_decision(scene, match))


async def give_up(scene, member, match):
    words = f"{seat_of(scene, member, match)} confirmed"
    await press_on_board(scene, member, match, "concede", words, "ended_at IS NOT NULL")


async def play_out(scene, match, winner, loser):
    await both_act(scene, match, (winner, loser))
    await give_up(scene, loser, match)
    require_rated(scene, match, winner)


def require_rated(scene, match, winner):
    gains = "SELECT DISTINCT seat FROM ledger WHERE match_id = ? AND kind = 'result' AND change > 0"
    assert scene.sql(gains, match) == [(seat_of(scene, winner, match),)]
