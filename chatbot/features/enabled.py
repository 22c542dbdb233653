"""The features that the bot runs with. Their hooks run in this order."""

from chatbot.features.accounts import feature as accounts
from chatbot.features.clubs import feature as clubs
from chatbot.features.coach import feature as coach
from chatbot.features.computer import feature as computer
from chatbot.features.daily import feature as daily
from chatbot.features.help import feature as help
from chatbot.features.leagues import feature as leagues
from chatbot.features.opponents import feature as opponents
from chatbot.features.playing import feature as playing
from chatbot.features.records import feature as records
from chatbot.features.results import feature as results
from chatbot.features.reviews import feature as reviews
from chatbot.features.rollouts import feature as rollouts
from chatbot.features.tournaments import feature as tournaments
from chatbot.features.webboard import feature as webboard
from chatbot.features.webstudy import feature as webstudy

FEATURES = (
    playing.FEATURE,
    opponents.FEATURE,
    computer.FEATURE,
    coach.FEATURE,
    reviews.FEATURE,
    rollouts.FEATURE,
    daily.FEATURE,
    records.FEATURE,
    tournaments.FEATURE,
    leagues.FEATURE,
    results.FEATURE,
    webboard.FEATURE,
    webstudy.FEATURE,
    accounts.FEATURE,
    clubs.FEATURE,
    help.FEATURE,
)
