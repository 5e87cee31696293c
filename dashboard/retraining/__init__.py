"""Learning from a case. `starting` says when, `material` from what, `trial` how well, and `attempt` does it."""
