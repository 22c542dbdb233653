"""The games themselves: pure, immutable, and given their dice and time as arguments."""
