# Five of BART-base's twelve layers, taught by image captions how concepts are said together, and sized for
# two CPU cores. See docs/corpus.md.
data: data
output: runs/kg-bart-corpus-small

stages:
  graph: {file: conceptnet/merged-en.tsv.gz}
  corpus:
    text: # The `val` captions are left for tuning.
      - captions/train.1.en.gz
      - captions/train.2.en.gz
      - captions/train.3.en.gz
      - captions/train.4.en.gz
      - captions/train.5.en.gz
    train: commongen/commongen.train.src.txt.gz
    train_sentences: commongen/commongen.train.tgt.txt.gz
    held_out: [commongen/commongen.dev.jsonl.gz, commongen/commongen.test_noref.jsonl]
    min_words: 6
    max_words: 15
    # Nearly every caption has such words, and CommonGen's sets seldom do.
    ignore: [man, woman, person, people, boy, girl, guy, lady, male, female, group, young, old, little, small,
             large, black, white, red, blue, green, yellow, brown, orange, pink, purple, gray]
  pretrain:
    objective: sentences
    model: facebook/bart-base
    encoder_layers: 3
    decoder_layers: 2
    graph: {encoder: false, decoder: false} # The edges come as text.
    softmax_over: targets
    punctuate: true
    epochs: 1
    batch_size: 128
    learning_rate: 2e-4
    warmup: 40
  finetune:
    model: facebook/bart-base
    encoder_layers: 3
    decoder_layers: 2
    graph: {encoder: false, decoder: false}
    softmax_over: targets
    punctuate: true
    train: commongen/commongen.train.src.txt.gz
    train_sentences: commongen/commongen.train.tgt.txt.gz
    dev: commongen/commongen.dev.jsonl.gz
    steps: 135
    batch_size: 128
    learning_rate: 5e-5
    evaluate_every: 0
