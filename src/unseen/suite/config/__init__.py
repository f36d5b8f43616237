"""From the entries of the config to checked, known sources."""
