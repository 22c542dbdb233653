"""The checks of `doctor`, which test each part of a set-up without changing it."""
