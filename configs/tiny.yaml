# All seven stages on the samples, with tiny random models: a check of the machine, in seconds and offline.
data: samples
output: runs/tiny
log_every: 5

stages:
  graph: {file: conceptnet/assertions.csv}
  ground:
    concept_sets: [commongen/commongen.train.jsonl, commongen/commongen.dev.jsonl]
    word_vectors: glove/vectors.txt
    lexicon: wordnet
  transe: {dimensions: 32, steps: 30, batch_size: 256, hold_out: 50}
  pretrain:
    model: models/tiny-bart
    pretrained: false
    sets: 1000
    dev_sets: 32
    steps: 30
    batch_size: 16
    learning_rate: 3e-3
  finetune:
    model: models/tiny-bart
    pretrained: false
    train: commongen/commongen.train.jsonl
    dev: commongen/commongen.dev.jsonl
    steps: 30
    batch_size: 16
    learning_rate: 3e-3
  planner: {webnlg: webnlg/enriched, steps: 30, batch_size: 32}
  realizer:
    model: models/tiny-t5
    pretrained: false
    webnlg: webnlg/release
    steps: 30
    batch_size: 16
    learning_rate: 3e-3
