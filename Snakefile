configfile: "config/config.yaml"


report: "workflow/report/overview.rst"


include: "workflow/rules/setup.smk"
include: "workflow/rules/trials.smk"
include: "workflow/rules/streaming.smk"
include: "workflow/rules/audit.smk"
include: "workflow/rules/summaries.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/training.smk"
include: "workflow/rules/targets.smk"


rule all:
    """Figures 1 to 3 of the paper, and the constant-space figure."""
    default_target: True
    input:
        figure_files("figure1", "figure2", "figure3", "streaming"),
