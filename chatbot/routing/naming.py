"""Reading which members a command names: by mention, @username, name, `me`, or as a guest."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import starmap
from typing import NamedTuple

from chatbot.db.database import Transaction
from chatbot.formats.folding import fold_accents
from chatbot.identity import Address, CommunityId, Handle, Person, Platform, PlayerId
from chatbot.match import admission
from chatbot.match.manager import Change, SessionManager
from chatbot.match.offers import Spot
from chatbot.match.store import members
from chatbot.messages.text import Code, join, quoted
from chatbot.people.store import guests, players
from chatbot.people.store.guests import LONGEST_NAME
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.call import Call
from chatbot.tasks import gradually

_WORD = re.compile(r"""["“«„]([^"“”«»]*)["”»“]|[^\s,;]+""")
_DISCORD_MENTION = re.compile(r"<@!?([0-9]{1,20})>")
_MOST_WORDS_IN_A_NAME = 5
_MOST_NAMES_AT_ONCE = 1000
_ONESELF = {fold_accents(word) for word in ("me", "i", "я")}
_GUEST = {fold_accents(word) for word in ("guest", "misafir", "гость")}
_JOINING = {"beat", "beats", "def", "v", "vs", "with", "and", "by", "-", "–", ">"}


class NotNamed(Reason):
    UNKNOWN = N_("I do not know {name} in this club. Mention them, or check the spelling.")
    UNMET = N_(
        "I have not met {name} yet. Reply to one of their messages, or have them send me /start."
    )
    SEVERAL = N_("Several members are called {name}. Mention one, or write {numbers}.")
    FORGOTTEN = N_("{name} has asked me to forget them.")
    BARRED = N_("A moderator has barred {name} from this club.")
    BOT = N_("{name} is a bot.")
    GUEST = N_("A guest needs a name of up to {most} letters, as in {example}.")
    GUESTS = N_("This club has {limit} guests, which is the most.")
    GUESTS_BY_MEMBERS = N_("This club has {limit} guests. Only a moderator can name more.")


class Guest(NamedTuple):
    """Somebody without an account, whom the club does not know yet."""

    name: str


Named = Person | PlayerId | Guest


class Roster:
    """The players who can be named by their display name, or as `Player 12`."""

    def __init__(self) -> None:
        self.names: dict[PlayerId, str] = {}
        self._by_name: defaultdict[str, list[PlayerId]] = defaultdict(list)

    @classmethod
    async def of(cls, tx: Transaction, platform: Platform, ids: Iterable[PlayerId]) -> "Roster":
        """Load these players' names. It pauses for other tasks, so use it outside the lock."""
        roster, listed = cls(), sorted(ids)
        for start in range(0, len(listed), _MOST_NAMES_AT_ONCE):
            names = await players.names(tx, platform, listed[start : start + _MOST_NAMES_AT_ONCE])
            await gradually(starmap(roster._add, sorted(names)))
        return roster

    @classmethod
    async def of_club(
        cls,
        tx: Transaction,
        manager: SessionManager,
        platform: Platform,
        community: CommunityId | None,
    ) -> "Roster":
        if community is None:
            return cls()
        known = await members.of_club(tx, community)
        for feature in manager.features:
            if feature.members:
                known.update(await feature.members(tx, community))
        return await cls.of(tx, platform, known)

    def _add(self, player: PlayerId, name: str) -> None:
        self.names[player] = name
        for key in {name_key(name), f"player {player}"} - {""}:
            self._by_name[key].append(player)

    def find(self, name: str) -> PlayerId | None:
        """Return the player of that name, if any. Raises `Refusal` if there are several."""
        found = self._by_name.get(name_key(name), [])
        if len(found) > 1:
            numbers = join((Code(f"Player {player}") for player in found[:5]), ", ")
            raise Refusal(NotNamed.SEVERAL, name=quoted(name), numbers=numbers)
        return next(iter(found), None)

    def find_or_guest(self, name: str) -> PlayerId | Guest:
        name = " ".join(name.split())
        if not name_key(name) or len(name) > LONGEST_NAME or not name.isprintable():
            raise Refusal(NotNamed.GUEST, most=LONGEST_NAME, example=Code('guest "Ann Lee"'))
        return self.find(name) or Guest(name)


def _key(name: str) -> str:
    return " ".join(fold_accents(name).split())


_remembered_key = lru_cache(maxsize=8192)(_key)
"""A cached `_key`. `register` needs every guest's key under the lock, and a `Roster` fills it."""


def name_key(name: str) -> str:
    return _remembered_key(name) if len(name) <= LONGEST_NAME else _key(name)


def split_words(text: str) -> list[str]:
    """Split at spaces and commas. Whatever is in quotes is one word."""
    text = _DISCORD_MENTION.sub(r" \g<0> ", text)
    return [found[0] if found[1] is None else found[1] for found in _WORD.finditer(text)]


async def take_members(
    tx: Transaction,
    call: Call,
    words: list[str],
    roster: Roster,
    most: int,
    *,
    least: int | None = None,
) -> tuple[list[Named], list[str]]:
    """Return the members that the words name, in order, and the other words. Raises `Refusal`.

    Names are looked for only until `most` are found, so a member called "tavla" changes no terms.
    If fewer than `least` (or else `most`) are named, the author of the message that the command
    replies to comes last.
    """
    mentioned, left = call.origin.mentions.members, list(words)
    found: list[Named] = []
    others: list[str] = []
    while left:
        word = left.pop(0)
        key, is_wanted = name_key(word), len(found) + sum(w in mentioned for w in left) < most
        label, colon, rest = word.partition(":")
        if word in mentioned:
            found.append(await _resolve(tx, call, mentioned[word], roster))
        elif written := _DISCORD_MENTION.fullmatch(word):  # Discord did not say who it is.
            if not (player := await players.find(tx, Address(call.platform, written[1]))):
                raise Refusal(NotNamed.UNMET, name=Code(word))
            found.append(player)
        elif not is_wanted or word.isdecimal():
            others.append(word)
        elif name_key(label) in _GUEST:
            found.append(
                roster.find_or_guest(rest if colon and rest else left.pop(0) if left else "")
            )
        elif player := _take_longest_name(word, left, roster):
            found.append(player)
        elif word.startswith("@"):
            found.append(await _resolve(tx, call, Handle(word[1:]), roster))
        elif key in _ONESELF:
            found.append(call.origin.sender)
        else:
            others.append(word)
    author = call.origin.mentions.replied_to if mentioned else call.member
    if len(found) < (least or most) and author and not call.origin.replies_to:
        found.append(await _resolve(tx, call, author, roster))
    return found, [word for word in others if name_key(word) not in _JOINING]


async def register(
    change: Change, named: Sequence[Named], community: CommunityId, *, is_moderator: bool
) -> list[PlayerId]:
    """Return the players' ids, storing those who are new. A new guest belongs to `community`.

    Raises `Refusal` if the club has too many guests: `guests.MOST`, or half of that unless the
    sender is a moderator.
    """
    known: dict[str, PlayerId] = {}
    if any(isinstance(each, Guest) for each in named):
        names = await guests.names_in_club(change.tx, community)
        known = {name_key(name): player for player, name in names.items()}
    limit, registered = guests.MOST if is_moderator else guests.MOST // 2, []
    for each in named:
        if isinstance(each, Person):
            registered.append(await players.register(change.tx, each))
        elif not isinstance(each, Guest):
            registered.append(each)
        else:
            if (key := name_key(each.name)) not in known:
                if len(known) >= limit:
                    reason = NotNamed.GUESTS if is_moderator else NotNamed.GUESTS_BY_MEMBERS
                    raise Refusal(reason, limit=limit)
                known[key] = await guests.create(change.tx, community, each.name)
            registered.append(known[key])
    return registered


async def require_may_take_part(change: Change, named: Sequence[PlayerId], spot: Spot) -> None:
    """Raise `Refusal` if a player whom somebody else has named is forgotten, or barred there."""
    people = await players.named(change.tx, spot.chat.address.platform, *named)
    barred = await admission.barred_among(change, named, spot)
    for player in map(people.__getitem__, named):
        if player.is_forgotten:
            raise Refusal(NotNamed.FORGOTTEN, name=quoted(player.name))
        if player.id in barred:
            raise Refusal(NotNamed.BARRED, name=quoted(player.name))


def unknown_member(name: str) -> Refusal:
    return Refusal(NotNamed.UNKNOWN, name=Code(quoted(name)))


def _take_longest_name(first: str, left: list[str], roster: Roster) -> PlayerId | None:
    for more in reversed(range(min(len(left) + 1, _MOST_WORDS_IN_A_NAME))):
        if player := roster.find(" ".join([first, *left[:more]])):
            del left[:more]
            return player
    return None


async def _resolve(
    tx: Transaction, call: Call, member: Person | Handle, roster: Roster
) -> Person | PlayerId:
    if isinstance(member, Person):
        if member.is_bot:
            raise Refusal(NotNamed.BOT, name=quoted(member.name))
        return member
    if member.belongs_to(call.origin.sender):
        return call.origin.sender
    if player := await players.find_by_handle(tx, call.platform, member):
        return player
    # The username of a member of the club's Telegram group, typed on Discord.
    player = await players.find_by_handle(tx, Platform.TELEGRAM, member)
    if player := player if player in roster.names else roster.find(member.name):
        return player
    raise Refusal(NotNamed.UNMET, name=Code(quoted(f"@{member.name}")))
