"""`/admin export` and `/admin import`: a club to a spreadsheet, and back."""
