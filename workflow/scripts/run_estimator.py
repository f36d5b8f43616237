from unseen.experiments.store import load_cells, save_answers
from unseen.experiments.trials import answers
from unseen.files import logged

with logged(snakemake.log[0]):
    given, cells = snakemake.params, load_cells(snakemake.input[0])
    found = answers(snakemake.wildcards.estimator, cells, **given.settings)
    save_answers(snakemake.output[0], found)
