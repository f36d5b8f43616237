"""A figure reads only tables, so restyling one computes nothing again."""


def figure_files(*names):
    return expand(FIGURES + "/{name}.{suffix}", name=names, suffix=["png", "pdf"])


rule plot:
    input:
        lambda wildcards: expand(RESULTS + "/{table}.csv", table=PLOTS[wildcards.figure].tables),
    output:
        report(FIGURES + "/{figure}.png", caption="../report/figure.rst", category="Figures"),
        FIGURES + "/{figure}.pdf",
    wildcard_constraints:
        figure="|".join(PLOTS),
    params:
        function=lambda w: f"unseen.suite.figures.{PLOTS[w.figure].function}",
        caption=lambda w: PLOTS[w.figure].caption,
        code=lambda w: digest(f"unseen.suite.figures.{PLOTS[w.figure].function.split(':')[0]}"),
    log:
        LOGS + "/figures/{figure}.log",
    script:
        "../scripts/plot.py"
