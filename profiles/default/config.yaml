rerun-incomplete: true
keep-going: true
show-failed-logs: true
scheduler: greedy
quiet: [rules, host, reason]
