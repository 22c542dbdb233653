"""Tools for whoever works on the project. The Makefile runs them."""
