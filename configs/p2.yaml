# P² as Guo et al. (2020) trained it: T5-large on WebNLG. `kgtrain plan` shows what it needs.
data: data
output: runs/p2

stages:
  planner: {webnlg: webnlg/webnlg-enriched-v1.5-en.tar.gz, epochs: 3, batch_size: 100, learning_rate: 1e-3}
  realizer:
    model: google-t5/t5-large
    webnlg: webnlg/webnlg-v3.0-en.tar.gz
    epochs: 10
    batch_size: 16
    micro_batch_tokens: 2048
    learning_rate: 5e-5
