# Link prediction on WN18RR. The settings were chosen on its validation triples.
data: data
output: runs/transe-wn18rr
log_every: 100

stages:
  graph:
    file: wn18rr/train2id.txt.gz
    valid: wn18rr/valid2id.txt
    test: wn18rr/test2id.txt
    keep_self_loops: true
  transe:
    triples: all
    dimensions: 256
    norm: l1
    loss: self_adversarial
    margin: 6
    subsampling: 0.5
    batch_size: 1024
    negatives: 256
    negative_groups: 4
    learning_rate: 4
    decay: linear
    epochs: 60
