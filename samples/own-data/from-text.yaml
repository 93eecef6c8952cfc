# Concepts to a sentence, from a graph and plain text with no labels. docs/own-data.md goes through it.
data: samples/own-data
output: runs/own-data-text
checkpoint: {keep: 1}

stages:
  graph: {file: graph.csv}
  corpus: {text: text.txt}
  pretrain:
    objective: sentences
    model: facebook/bart-base
    graph: {encoder: false, decoder: false}
    steps: 30
    batch_size: 8
    learning_rate: 5e-5
    evaluate_every: 0
