"""Text in rows and columns: how its lines part into cells, and parting them."""
