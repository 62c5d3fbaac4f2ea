"""The castle as the ports see it: in their own process, or over links to gateways."""
