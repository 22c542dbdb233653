"""Roll out, under an analysis: a short rollout in the chat."""
