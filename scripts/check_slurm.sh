#!/usr/bin/env bash
# Run a tiny config of every study through a real one-node Slurm, and compare its tables with a local run's.
#
# It needs root, snakemake on the PATH, and Debian's slurmctld, slurmd, slurm-client, munge and
# iproute2. The cluster lives in a network namespace of its own and in a temporary folder.
set -euo pipefail
if [[ ${1:-} != inside ]]; then
    exec unshare --net "$0" inside
fi
cd "$(dirname "$0")/.."

ip link set lo up
ip address add 127.0.0.2/8 dev lo  # Slurm resolves no name on a host that has only 127.0.0.1

cluster=$(mktemp -d)
chmod 755 "$cluster"
mkdir "$cluster"/{bin,state,spool}
export SLURM_CONF=$cluster/slurm.conf
cat > "$SLURM_CONF" <<CONF
ClusterName=check
SlurmctldHost=$(hostname -s)(127.0.0.2)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$cluster/munge.socket
StateSaveLocation=$cluster/state
SlurmdSpoolDir=$cluster/spool
SlurmctldPidFile=$cluster/slurmctld.pid
SlurmdPidFile=$cluster/slurmd.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=$(hostname -s) NodeAddr=127.0.0.2 CPUs=$(nproc) RealMemory=$((1500 * $(nproc)))
PartitionName=main Nodes=ALL Default=YES State=UP
CONF

# Snakemake clears the SLURM_ variables before it calls these.
for program in sbatch srun squeue scancel sinfo scontrol; do
    printf '#!/bin/sh\nSLURM_CONF=%s exec %s "$@"\n' "$SLURM_CONF" "$(command -v $program)" \
        > "$cluster/bin/$program"
    chmod +x "$cluster/bin/$program"
done
export PATH=$cluster/bin:$PATH

trap 'kill $(jobs -p); wait; rm -rf "$cluster"' EXIT
mungekey --create --keyfile "$cluster/munge.key"
munged --foreground --force --key-file "$cluster/munge.key" --socket "$cluster/munge.socket" \
    --pid-file "$cluster/munge.pid" --seed-file "$cluster/munge.seed" 2> "$cluster/munge.log" &
sleep 1
slurmctld -D 2> "$cluster/slurmctld.log" &
slurmd -D 2> "$cluster/slurmd.log" &
for _ in {1..30}; do
    [[ $(sinfo --noheader --format %T 2> /dev/null) == idle ]] && break
    sleep 1
done
[[ $(sinfo --noheader --format %T) == idle ]] || { tail "$cluster"/*.log; exit 1; }

rm -rf {results,figures}/check_{slurm,local}
snakemake everything --profile profiles/slurm --configfile tests/data/tiny.yaml \
    --config run=check_slurm --slurm-status-command squeue --slurm-no-account \
    --slurm-init-seconds-before-status-checks 2 --seconds-between-status-checks 2
snakemake everything --cores all --configfile tests/data/tiny.yaml --config run=check_local
diff --recursive --exclude provenance.json --exclude samples results/check_{slurm,local}
echo "Slurm and the local run gave the same $(ls results/check_local/*.csv | wc -l) tables."
