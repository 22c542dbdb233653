"""The reasons for refusing a command about an event."""

from chatbot.refusal import N_, Reason


class EventRefused(Reason):
    NO_TOURNAMENT = N_("There is no tournament open here. /tournament create starts one.")
    NO_LEAGUE = N_("There is no league open here. /league create starts one.")
    NO_LADDER = N_("There is no ladder open here. /ladder create starts one.")
    UNKNOWN = N_("This club has no event #{number}. {command} shows the ones it has.")
    UNKNOWN_NAME = N_("This club has no event called {name}. {command} shows the ones it has.")
    OTHER_COMMAND = N_("Event #{number} needs another command: {command}.")
    SAME = N_("The same event is already open for sign-up, as #{number}. Give a new one a name.")
    CLUB_LIMIT = N_("This club has {limit} events open, which is the most. Cancel one first.")
    OWN_LIMIT = N_("You have {limit} events open, which is the most unless you are a moderator.")
    SESSION = N_("An event needs matches with a length, not sessions.")
    BEGUN = N_("The event has already begun.")
    TOO_LATE = N_("The event has already begun. Its director may still be able to add you.")
    NOT_BEGUN = N_("The event has not begun yet.")
    OVER = N_("That event is over.")
    PAUSED = N_("The event is paused.")
    NOT_PAUSED = N_("The event is not paused.")
    ENTERED = N_("You have already signed up.")
    NOT_ENTERED = N_("You are not in this event.")
    FULL = N_("The event is full, at {limit} players.")
    TOO_FEW = N_("An event needs at least two players.")
    NO_CHECK_IN = N_("Check-in is not open. It opens half an hour before a scheduled start.")
    NOT_YOURS = N_("Only the event's creator or a moderator can do that.")
    TOO_MANY_ACTS = N_("That is a lot of changes. Wait ten minutes, or ask a moderator.")
    WHO = N_("Name the players, as in {example}.")
    IS_IN = N_("{name} is already in this event.")
    IS_NOT_IN = N_("{name} is not in this event.")
    NO_DIVISIONS = N_("Divisions are made at the start. {command} puts players at the top.")
    NO_PLACE = N_("There is no place left for a latecomer. You can still replace a player.")
    NO_PAIRING = N_("This event has no such pairing. {command} lists its pairings.")
    WHICH_OPPONENT = N_("{name} has several pairings open. Name the opponent too.")
    PLAYING = N_("Match #{match} is being played. Wait for its end, or have a moderator abort it.")
    PLAYED_ON = N_(
        "A later match follows from that result: {players}. Have that one replayed first."
    )
    UNCHANGED = N_("That is already the result.")
    NOT_DECIDED = N_("That pairing has no result yet, so it is still to be played.")
    HAS_LEFT = N_("{name} has left this event. Add them again first.")
    NO_DEADLINE = N_("No deadline is running now, so there is nothing to extend.")
