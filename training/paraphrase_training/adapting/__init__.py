"""Teaching a finished bundle a user's labelled pairs."""
