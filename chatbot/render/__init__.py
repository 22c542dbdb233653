"""From the description of a picture to its bytes, or to text."""
