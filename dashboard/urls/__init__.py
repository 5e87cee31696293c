"""The routes of correcting and learning. `config.urls` holds the rest."""
