"""Bans, mutes and operators' acts."""
