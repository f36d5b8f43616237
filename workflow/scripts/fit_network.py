from unseen.suite.jobs.logs import logged
from unseen.suite.training.jobs import train

with logged(snakemake.log[0]):
    name, given = snakemake.wildcards.network, snakemake.input
    train(name, given.shards, given.earlier, snakemake.params.settings, snakemake.output[0])
