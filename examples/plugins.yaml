# snakemake figure1 leaderboard --cores 8 --configfile config/quick.yaml examples/plugins.yaml
run: plugins

estimators:
  Grassberger: {function: "examples/grassberger.py:entropy"}
  Coincidences: {command: "awk -f examples/coincidences.awk {input} {output}"}

entropy:
  estimators: [Grassberger, Coincidences, unseen, posterior]
comparison:
  estimators: [Grassberger, posterior, unseen, chao_wang_jost, jvhw]

leaderboard: {estimator: Grassberger, studies: [entropy, comparison]}
