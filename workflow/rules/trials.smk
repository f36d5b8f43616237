"""Subject → samples → answers → table. Every study but the streaming one is these three rules."""

SAMPLES = RESULTS + "/samples/{study}/{subject}.npz"
ANSWERS = RESULTS + "/answers/{study}/{subject}/{estimator}.npy"


def entry(wildcards):
    return chosen.entry_of(config, wildcards.study, wildcards.subject)


def subjects(wildcards):
    return chosen.subjects(config, wildcards.study)


def estimators(wildcards):
    return chosen.estimators(config, wildcards.study)


rule draw_samples:
    input:
        lambda wildcards: list(files_of(entry(wildcards))),
    output:
        SAMPLES,
    params:
        layout=lambda wildcards: STUDIES[wildcards.study].cells,
        entry=entry,
        settings=lambda wildcards: settings.sampling_settings(config, wildcards.study),
        code=lambda wildcards: settings.sampling_code(config, wildcards.study),
    priority: 2
    log:
        LOGS + "/samples/{study}/{subject}.log",
    script:
        "../scripts/draw_samples.py"


rule run_estimator:
    input:
        SAMPLES,
    output:
        ANSWERS,
    params:
        settings=lambda w: settings.estimator_settings(config, w.study, w.estimator),
        code=lambda w: settings.estimator_code(config, w.study, w.estimator),
    # Algorithm 1's jobs are much the longest. Started last, one would leave the other cores idle.
    priority: lambda wildcards: 1 if wildcards.estimator == "unseen" else 0
    log:
        LOGS + "/answers/{study}/{subject}/{estimator}.log",
    script:
        "../scripts/run_estimator.py"


rule tabulate:
    input:
        samples=lambda w: expand(SAMPLES, study=w.study, subject=subjects(w)),
        answers=lambda w: expand(ANSWERS, study=w.study, subject=subjects(w), estimator=estimators(w)),
    output:
        report(RESULTS + "/{study}_rmse.csv", caption="../report/rmse.rst", category="Tables"),
    params:
        subjects=subjects,  # these two rerun the job if only the order of the rows changes
        estimators=estimators,
        code=digest("unseen.suite.tables.rmse"),
    log:
        LOGS + "/tables/{study}.log",
    script:
        "../scripts/rmse_table.py"
