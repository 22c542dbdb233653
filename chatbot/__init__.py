"""Sheshbesh: a backgammon club inside Discord and Telegram."""
