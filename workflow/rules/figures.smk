"""A figure reads only tables, so restyling one computes nothing again."""

# Each figure: its module in unseen.plots, which has a function of its name, and its tables.
PLOTS = {
    "figure1": ("paper", ["entropy_rmse"]),
    "figure2": ("paper", ["distance_rmse"]),
    "figure3": ("paper", ["vocabulary_rmse"]),
    "robustness": ("paper", ["robustness_rmse"]),
    "scaling": ("theorems", ["scaling_draws"]),
    "hardness": ("theorems", ["hardness_draws"]),
    "recovery": ("theorems", ["recovery_rmse"]),
    "streaming": ("streaming", ["streaming_error", "memory_draws", "streaming_order", "streaming_draws"]),
    "growth": ("streaming", ["growth_draws"]),
    "comparison": ("rivals", ["comparison_rmse"]),
    "extrapolation": ("rivals", ["extrapolation_rmse"]),
    "finite": ("rivals", ["finite_rmse"]),
    "diversity": ("rivals", ["diversity_rmse"]),
    "clumped": ("rivals", ["runs_rmse", "incidence_rmse"]),
    "power": ("rivals", ["power_rmse"]),
    "leaderboard": ("boards", ["leaderboard"]),
    "coverage": ("boards", ["coverage"]),
}


def figure_files(*names):
    return expand(FIGURES + "/{name}.{suffix}", name=names, suffix=["png", "pdf"])


rule plot:
    input:
        lambda wildcards: expand(RESULTS + "/{table}.csv", table=PLOTS[wildcards.figure][1]),
    output:
        report(FIGURES + "/{figure}.png", caption="../report/figure.rst", category="Figures"),
        FIGURES + "/{figure}.pdf",
    wildcard_constraints:
        figure="|".join(PLOTS),
    params:
        module=lambda wildcards: f"unseen.plots.{PLOTS[wildcards.figure][0]}",
        code=lambda wildcards: digest(f"unseen.plots.{PLOTS[wildcards.figure][0]}"),
    log:
        LOGS + "/figures/{figure}.log",
    script:
        "../scripts/plot.py"
