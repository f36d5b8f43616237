"""The audit of the intervals. Each source is drawn and judged in one job, so no sample is kept."""

AUDIT = config["audit"]
AUDITED = RESULTS + "/audit/{kind}/{estimator}.csv"


wildcard_constraints:
    kind="|".join(KINDS),


rule run_audit:
    output:
        AUDITED,
    params:
        settings=lambda w: settings.audit_settings(config, w.estimator),
        code=lambda w: settings.audit_code(w.kind, w.estimator),
    priority: lambda w: 1 if w.estimator in ("posterior", "unseen") else 0
    log:
        LOGS + "/audit/{kind}/{estimator}.log",
    script:
        "../scripts/run_audit.py"


rule tabulate_audit:
    input:
        [
            AUDITED.format(kind=kind, estimator=estimator)
            for kind in AUDIT["kinds"]
            for estimator in chosen.audited(config, kind)
        ],
    output:
        shares=report(RESULTS + "/audit.csv", caption="../report/audit.rst", category="Verdicts"),
        worst=report(RESULTS + "/audit_worst.csv", caption="../report/audit_worst.rst", category="Verdicts"),
    params:
        code=digest("unseen.suite.audit.study"),
    log:
        LOGS + "/tables/audit.log",
    script:
        "../scripts/tabulate_audit.py"
