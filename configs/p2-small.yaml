# P² on WebNLG, sized for two CPU cores: T5-small, at a rate that suits it.
data: data
output: runs/p2-small

stages:
  planner: {webnlg: webnlg/webnlg-enriched-v1.5-en.tar.gz, score_test: true}
  realizer:
    model: google-t5/t5-small
    webnlg: webnlg/webnlg-v3.0-en.tar.gz
    epochs: 5
    batch_size: 32
    learning_rate: 1e-3
    warmup: 100
    decay: linear
