"""The rules of the games. They are pure and immutable, and take dice and time as arguments."""
