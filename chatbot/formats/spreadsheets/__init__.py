"""CSV files, as spreadsheets open and save them."""
