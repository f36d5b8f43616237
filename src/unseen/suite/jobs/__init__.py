"""What a Snakemake job needs: its settings, a digest of its code, its files and its log."""
