# P²-T5 on twenty descriptions of lighthouses. docs/describing.md goes through it.
data: samples/own-data
output: runs/lighthouses
checkpoint: {keep: 1}

stages:
  planner: {train: descriptions.csv, steps: 40, batch_size: 16}
  realizer: {model: google-t5/t5-small, train: descriptions.csv, steps: 80, batch_size: 8, learning_rate: 1e-3}
