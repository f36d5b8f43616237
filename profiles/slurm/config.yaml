# snakemake --profile profiles/slurm
# Add slurm_account and slurm_partition under default-resources if the cluster needs them.
executor: slurm
jobs: 100
latency-wait: 30

# Memory is in MB and run time in minutes: several times what the default config takes.
default-resources: {mem_mb: 1000, runtime: 10}
set-resources:
  draw_samples: {mem_mb: 1500, runtime: 30}
  run_estimator: {mem_mb: 1000, runtime: 30}
  tabulate: {mem_mb: 1000, runtime: 5}
  run_streams: {mem_mb: 1500, runtime: 30}
  tabulate_streams: {mem_mb: 500, runtime: 5}
  draws_needed: {mem_mb: 500, runtime: 5}
  claims: {mem_mb: 500, runtime: 5}
  growth_exponents: {mem_mb: 500, runtime: 5}
  rank: {mem_mb: 500, runtime: 5}
  interval_coverage: {mem_mb: 500, runtime: 5}
  draw_training_cells: {mem_mb: 2000, runtime: 15}
  fit_network: {mem_mb: 8000, runtime: 90}
  calibrate: {mem_mb: 1500, runtime: 30}
  run_audit: {mem_mb: 1000, runtime: 30}
  tabulate_audit: {mem_mb: 500, runtime: 5}
  plot: {mem_mb: 1000, runtime: 5}
