from unseen.experiments.cells import cells
from unseen.experiments.store import save_cells
from unseen.files import logged

with logged(snakemake.log[0]):
    given = snakemake.params
    drawn = cells(given.kind, snakemake.wildcards.subject, given.entry, given.settings)
    save_cells(snakemake.output[0], drawn)
