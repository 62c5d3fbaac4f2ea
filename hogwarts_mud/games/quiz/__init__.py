"""Quiz night: everyone answers every question at once."""
