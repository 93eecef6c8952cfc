# Link prediction on FB15k-237. The settings were chosen on its validation triples.
data: data
output: runs/transe-fb15k237
log_every: 100

stages:
  graph:
    file: fb15k-237/train2id.txt.gz
    valid: fb15k-237/valid2id.txt.gz
    test: fb15k-237/test2id.txt.gz
    keep_self_loops: true
  transe:
    triples: all
    dimensions: 768
    norm: l1
    loss: self_adversarial
    margin: 9
    subsampling: 0.5
    batch_size: 1024
    negatives: 256
    negative_groups: 4
    learning_rate: 4
    decay: linear
    epochs: 40
