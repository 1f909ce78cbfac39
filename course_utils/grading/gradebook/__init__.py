"""Points, manual marks and their spreadsheets."""
