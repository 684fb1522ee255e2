"""The map: tiles, their exits and features, and how they fit together. No dice here."""
