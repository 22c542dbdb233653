"""What the enabled features add up to."""

from chatbot.features.enabled import FEATURES
from chatbot.routing.feature import commands_of, verbs_of

COMMANDS, BUTTON_VERBS = commands_of(FEATURES), verbs_of(FEATURES)
