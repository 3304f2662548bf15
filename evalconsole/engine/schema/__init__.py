"""The types that editors, files, the API and the database share."""
