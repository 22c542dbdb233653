"""What `opponents` adds to the bot."""

from dataclasses import replace

from chatbot.play import queue
from chatbot.play.hooks import OfferHooks
from chatbot.refusal import N_
from chatbot.store.notices import Kind
from chatbot.store.records import Offer
from chatbot.ui.feature import Command, Feature, Gives, Verb
from chatbot.ui.handlers import challenges, meeting
from chatbot.ui.options import CODE, TERMS, Option, Takes

_OPPONENT = Option("opponent", N_("Whom to challenge; leave it out to ask everyone"), Takes.MEMBER)
_CODE = replace(CODE, required=True)

FEATURE = Feature(
    commands=[
        Command("play", N_("Start here"), meeting.play, TERMS, Gives.PRIVATE, order=10),
        Command(
            "challenge",
            N_("Offer a match"),
            challenges.challenge,
            (_OPPONENT, *TERMS),
            order=20,
            posts=True,
        ),
        Command(
            "invite", N_("Invite a friend anywhere"), meeting.invite, TERMS, order=40, posts=True
        ),
        Command("join", N_("Take up an invitation"), meeting.join, (_CODE,), order=50),
        Command("find", N_("Find an opponent"), meeting.find, TERMS, order=60, posts=True),
    ],
    buttons={"rematch": Verb(challenges.rematch, posts=True)},
    start_links={"join": "join {}", "": "play"},
    offers={
        Offer.SEEK: OfferHooks(on_wake=queue.look_again),
        Offer.PAIRING: OfferHooks(on_no_show=queue.requeue),
    },
    notices={Kind.LONELY: meeting.show_lonely_notice},
)
