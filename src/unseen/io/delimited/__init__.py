"""Text in rows and columns: finding how its lines split into cells, and splitting them."""
