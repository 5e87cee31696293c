"""The overview of a case: what is counted, and the charts that show it."""
