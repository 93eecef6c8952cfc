# Both models, on your own files. docs/own-data.md goes through it.
data: samples/own-data
output: runs/own-data
checkpoint: {keep: 1}

stages:
  # KG-BART: concepts to a sentence.
  graph: {file: graph.csv}
  ground:
    concept_sets: [sentences.csv, sentences-dev.csv]
    word_vectors: vectors.tsv
  transe: {dimensions: 768, triples: all, steps: 50, batch_size: 64}
  finetune:
    model: facebook/bart-base
    train: sentences.csv
    dev: sentences-dev.csv
    steps: 30
    batch_size: 8
    learning_rate: 5e-5
    evaluate_every: 0

  # P²-T5: triples to a text.
  planner: {train: descriptions.csv, dev: descriptions-dev.jsonl, steps: 40, batch_size: 16, evaluate_every: 0}
  realizer:
    model: google-t5/t5-small
    train: descriptions.csv
    dev: descriptions-dev.jsonl
    steps: 40
    batch_size: 8
    learning_rate: 5e-4
    evaluate_every: 0
