"""The studies. `registry` lists them, `cells` lays each out, and `trials` runs its estimators."""
