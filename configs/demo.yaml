# All seven stages on the samples, from the published BART-base and T5-small. `./run demo` runs this.
data: samples
output: runs/demo
checkpoint: {keep: 1}

stages:
  graph: {file: conceptnet/assertions.csv}
  ground:
    concept_sets: [commongen/commongen.train.jsonl, commongen/commongen.dev.jsonl]
    word_vectors: glove/vectors.txt
    lexicon: wordnet
  transe: {dimensions: 768, triples: all, steps: 100, batch_size: 512, hold_out: 50}
  pretrain:
    model: facebook/bart-base
    sets: 640
    dev_sets: 64
    batch_size: 32
    learning_rate: 3e-5
  finetune:
    model: facebook/bart-base
    train: commongen/commongen.train.jsonl
    dev: commongen/commongen.dev.jsonl
    steps: 60
    batch_size: 16
    learning_rate: 5e-5
    evaluate_every: 0
  planner: {webnlg: webnlg/enriched, epochs: 5, batch_size: 32}
  realizer:
    model: google-t5/t5-small
    webnlg: webnlg/release
    steps: 100
    batch_size: 16
    learning_rate: 5e-4
    warmup: 0.1
    decay: linear
    evaluate_every: 0
