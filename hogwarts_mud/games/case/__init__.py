"""The Case: a Mystery puzzle for one."""
