"""Leagues and ladders: events whose matches the two players arrange themselves."""
