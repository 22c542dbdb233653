"""Drawing boards, standings and charts as images, and boards as text."""
