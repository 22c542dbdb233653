"""The screens that show past play."""
