"""Mystery at Hogwarts."""
