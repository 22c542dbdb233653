"""What `leagues` adds to the bot."""

from chatbot.features.leagues import tables
from chatbot.routing.feature import Feature

FEATURE = Feature(tables=[tables.ladder_challenges])
