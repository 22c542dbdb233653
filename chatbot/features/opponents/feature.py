"""What `opponents` adds to the bot."""

from dataclasses import replace

from chatbot.features.opponents import commands, inline, queue, store, tables
from chatbot.match.hooks import OfferHooks
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import Offer
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Gives, Verb
from chatbot.routing.options import CODE, TERMS, Option, Takes

_OPPONENT = Option("opponent", N_("Whom to challenge; leave it out to ask everyone"), Takes.MEMBER)
_CODE = replace(CODE, required=True)

FEATURE = Feature(
    commands=[
        Command("play", N_("Start here"), commands.play, TERMS, Gives.PRIVATE, order=10),
        Command(
            "challenge",
            N_("Offer a match"),
            commands.challenge,
            (_OPPONENT, *TERMS),
            order=20,
            posts=True,
        ),
        Command(
            "invite", N_("Invite a friend anywhere"), commands.invite, TERMS, order=40, posts=True
        ),
        Command(
            "join", N_("Join a match with an invitation code"), commands.join, (_CODE,), order=50
        ),
        Command("find", N_("Find an opponent"), commands.find, TERMS, order=60, posts=True),
    ],
    buttons={
        "rematch": Verb(commands.rematch, posts=True),
        "inline": Verb(commands.start_from_inline),
    },
    start_links={"join": "join {}", inline.START_KIND: "inline {}", "": "play"},
    on_inline=inline.answer_query,
    tables=[tables.inline_invitations],
    offers={
        Offer.SEEK: OfferHooks(on_wake=queue.retry_pairing),
        Offer.PAIRING: OfferHooks(on_no_show=queue.requeue),
    },
    notices={Kind.LONELY: commands.show_no_opponent_notice},
    on_link=store.merge_players,
    on_forget=store.forget,
    on_restore=store.remove_all,
    on_prune=store.prune,
)
