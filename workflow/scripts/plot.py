from pkgutil import resolve_name

from unseen.plots.style import save
from unseen.suite.jobs.logs import logged
from unseen.suite.tables.rmse import load_table

with logged(snakemake.log[0]):
    draw = resolve_name(snakemake.params.function)
    save(draw(*map(load_table, snakemake.input)), snakemake.output)
