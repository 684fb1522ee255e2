"""An open table: its seats, the inputs that change it, and what each screen is sent."""
