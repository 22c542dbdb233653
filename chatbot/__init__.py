"""Sheshbesh: a backgammon club inside Discord and Telegram.

`chatbot.api` is the only public module. Every other is internal, and may change in any release.
"""
