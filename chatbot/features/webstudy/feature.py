"""What `webstudy` adds to the bot."""

from chatbot.features.webstudy import commands
from chatbot.features.webstudy.site import StudySite
from chatbot.match.page_links import OPEN_STUDY
from chatbot.routing.feature import Feature, Verb

FEATURE = Feature(buttons={OPEN_STUDY: Verb(commands.open_study, cost=3)}, routes=StudySite)
