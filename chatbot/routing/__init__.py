"""Routing what somebody typed or pressed to a feature's handler."""
