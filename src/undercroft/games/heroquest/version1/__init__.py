"""What the first release stored, turned into what is stored today. Only here is content named."""
