"""The rooms, and walking about them."""
