"""What `rollouts` adds to the bot."""

from chatbot.features.rollouts import commands
from chatbot.messages.position_buttons import ROLL_OUT
from chatbot.routing.feature import Feature, Verb

FEATURE = Feature(buttons={ROLL_OUT: Verb(commands.roll_out, cost=8)})
