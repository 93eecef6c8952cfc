# KG-BART as Liu et al. (2021) describe it: BART-large, 200,000 concept sets for 200,000 steps, then CommonGen.
# `kgtrain plan` shows what it needs. For all of ConceptNet, give `graph.file` its assertions file.
data: data
output: runs/kg-bart
checkpoint: {every_steps: 2000}

stages:
  graph: {file: conceptnet/merged-en.tsv.gz}
  ground:
    concept_sets:
      - commongen/commongen.train.src.txt.gz
      - commongen/commongen.dev.jsonl.gz
      - commongen/commongen.test_noref.jsonl
    word_vectors: glove/glove.6B.50d.top10k.txt.gz
    lexicon: wordnet
    pretraining_entities: selected
  transe:
    dimensions: 1024
    norm: l1
    margin: 5
    optimizer: sgd
    epochs: 1000
    batch_size: 430        # A five-hundredth of the selected triples.
    negative_groups: 430   # Each positive has its own negatives.
  pretrain:
    model: facebook/bart-large
    sets: 200000
    steps: 200000
    batch_size: 64
    micro_batch_tokens: 2048
    learning_rate: 1e-5
  finetune:
    model: facebook/bart-large
    train: commongen/commongen.train.src.txt.gz
    train_sentences: commongen/commongen.train.tgt.txt.gz
    dev: commongen/commongen.dev.jsonl.gz
    epochs: 5
    batch_size: 64
    micro_batch_tokens: 2048
    learning_rate: 1e-5
