"""Every command and background job in a club of ten times the usual size."""
