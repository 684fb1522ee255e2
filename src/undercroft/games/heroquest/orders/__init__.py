"""Orders, and what is done unasked: runs of ordinary actions for a person's figures."""
