"""The routes of each feature. `config.urls` includes them, beside those of the pages that show a case's records."""
