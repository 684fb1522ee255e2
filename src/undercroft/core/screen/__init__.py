"""What a seat is shown, and the words for it."""
