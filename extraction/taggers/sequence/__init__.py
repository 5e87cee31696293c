"""What the papers' learned methods share, linear or neural: sources of evidence in, scores for tags, spans out."""
