"""From a raw post to readable text, tokens and languages."""
