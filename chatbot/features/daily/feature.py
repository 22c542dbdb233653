"""What `daily` adds to the bot."""

from chatbot.features.daily import actions, commands, posting, screens, tables
from chatbot.features.daily.store import answers, days
from chatbot.features.daily.supplier import Supplier
from chatbot.match.hooks import Wakeup
from chatbot.match.store.notices import Kind
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Gives, Verb
from chatbot.routing.options import VARIANT, Option, Takes

_OPTIONS = (
    Option("action", N_("What to do"), Takes.CHOICE, commands.ACTIONS),
    VARIANT,
    Option("time", N_("When to post it each day, such as 19:00")),
)

FEATURE = Feature(
    commands=[
        Command(
            "daily",
            N_("The daily puzzle and its scores"),
            commands.daily,
            _OPTIONS,
            Gives.PUBLIC,
            order=285,
            cost=3,
            posts=True,
        )
    ],
    buttons={screens.ANSWER_VERB: Verb(commands.answer)},
    tables=[tables.daily_schedules, tables.daily_puzzles, tables.daily_answers],
    tasks=[Supplier],
    notices={Kind.DAILY_PUZZLE: screens.show_puzzle, Kind.DAILY_SOLUTION: screens.show_solution},
    wakeups={posting.WAKEUP: Wakeup(posting.do_what_is_due)},
    on_analyse=actions.require_not_asked,
    on_link=answers.merge_players,
    on_forget=answers.forget_player,
    on_club_merge=posting.merge_chats,
    on_prune=days.prune,
)
