"""Many matches in one Telegram group, all played on the web board."""
