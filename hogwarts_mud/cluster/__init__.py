"""Several nodes as one castle. A process that is alone runs the same code, with no peers."""
