"""Keeping a server going: counting its visitors, backing it up, and shutting it down."""
