"""From the answers in each trial to tables: errors, rankings, coverage and verdicts."""
