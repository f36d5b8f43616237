from unseen.experiments.streams import exponents
from unseen.experiments.tables import load_table, save_table
from unseen.files import logged

with logged(snakemake.log[0]):
    save_table(exponents(load_table(snakemake.input[0])), snakemake.output[0])
