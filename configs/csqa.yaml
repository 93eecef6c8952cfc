# KG-BART's sentences as context for CommonsenseQA: RoBERTa-base for one epoch without them and one with them.
# Run kg-bart-small.yaml first. See docs/csqa.md.
data: data
output: runs/csqa

stages:
  context:
    generator: runs/kg-bart-small/finetune
    train: commonsenseqa/train_rand_split.jsonl.gz
    dev: commonsenseqa/dev_rand_split.jsonl.gz
    lexicon: wordnet
    steps: 50 # On a GPU, 5 steps with a batch_size of 1000.
    batch_size: 64
  without_context:
    task: multiple_choice
    model: FacebookAI/roberta-base
    train: commonsenseqa/train_rand_split.jsonl.gz
    dev: commonsenseqa/dev_rand_split.jsonl.gz
    epochs: 1
    batch_size: 16
    learning_rate: 2e-5
    evaluate_every: 50
  with_context:
    task: multiple_choice
    context: context
    baseline: without_context
    model: FacebookAI/roberta-base
    train: commonsenseqa/train_rand_split.jsonl.gz
    dev: commonsenseqa/dev_rand_split.jsonl.gz
    epochs: 1
    batch_size: 16
    learning_rate: 2e-5
    evaluate_every: 50
