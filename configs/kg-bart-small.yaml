# KG-BART on ConceptNet and CommonGen, sized for two CPU cores: five of BART-base's twelve layers,
# one pass over the 200,000 sets. See docs/results.md.
data: data
output: runs/kg-bart-small

stages:
  graph: {file: conceptnet/merged-en.tsv.gz}
  ground:
    concept_sets:
      - commongen/commongen.train.src.txt.gz
      - commongen/commongen.dev.jsonl.gz
      - commongen/commongen.test_noref.jsonl
    word_vectors: glove/glove.6B.50d.top10k.txt.gz
    lexicon: wordnet
    pretraining_entities: concepts # With their neighbours, whose names are longer, a pass takes 1.6 times as long.
  transe: {dimensions: 768}
  pretrain:
    model: facebook/bart-base
    encoder_layers: 3
    decoder_layers: 2
    softmax_over: targets
    sets: 200000
    epochs: 1
    batch_size: 256
    learning_rate: 2e-4
    warmup: 40
    graph: {rate_multiple: 5}
  finetune:
    model: facebook/bart-base
    encoder_layers: 3
    decoder_layers: 2
    softmax_over: targets
    train: commongen/commongen.train.src.txt.gz
    train_sentences: commongen/commongen.train.tgt.txt.gz
    dev: commongen/commongen.dev.jsonl.gz
    epochs: 1
    batch_size: 128
    learning_rate: 2e-4
    graph: {rate_multiple: 2} # Pretraining has no neighbours, so their attention starts untrained.
