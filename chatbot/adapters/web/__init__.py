"""A chat page in the browser, as one more platform."""
