"""Who is connected. The packages above share this directory, and ids."""
