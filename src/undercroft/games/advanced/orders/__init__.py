"""Orders: runs of ordinary actions, such as a march, which a person gives with one click."""
