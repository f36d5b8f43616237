from unseen.experiments.tables import rmse_table, save_table
from unseen.files import logged

with logged(snakemake.log[0]):
    given, files = snakemake.params, iter(snakemake.input.answers)
    samples = dict(zip(given.subjects, snakemake.input.samples, strict=True))
    answers = {subject: {name: next(files) for name in given.estimators} for subject in samples}
    save_table(rmse_table(samples, answers), snakemake.output[0])
