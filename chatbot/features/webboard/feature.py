"""What `webboard` adds to the bot."""

from chatbot.features.webboard import store, tables
from chatbot.routing.feature import Feature

FEATURE = Feature(tables=[tables.link_keys], on_link=store.end_links, on_forget=store.end_links)
