"""The server put together, and the acts that span its packages."""
