"""What a gateway and a node say to each other, and how each knows the other."""
