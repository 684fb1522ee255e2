"""Private: the web server and its browser client. They know a game only as a `Ruleset`."""
