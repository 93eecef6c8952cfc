# The CommonsenseQA study at the size of the KG-BART paper, with the settings of the CommonGen authors, whom it
# follows: RoBERTa-large for 3,000 steps. Run kg-bart.yaml first. See docs/csqa.md.
data: data
output: runs/csqa-paper

stages:
  context:
    generator: runs/kg-bart/finetune
    train: commonsenseqa/train_rand_split.jsonl.gz
    dev: commonsenseqa/dev_rand_split.jsonl.gz
    lexicon: wordnet
    steps: 5
    batch_size: 500
  without_context:
    task: multiple_choice
    model: FacebookAI/roberta-large
    train: commonsenseqa/train_rand_split.jsonl.gz
    dev: commonsenseqa/dev_rand_split.jsonl.gz
    steps: 3000
    batch_size: 16
    learning_rate: 1e-5
    warmup: 150
    evaluate_every: 50
  with_context:
    task: multiple_choice
    context: context
    baseline: without_context
    model: FacebookAI/roberta-large
    train: commonsenseqa/train_rand_split.jsonl.gz
    dev: commonsenseqa/dev_rand_split.jsonl.gz
    steps: 3000
    batch_size: 16
    learning_rate: 1e-5
    warmup: 150
    evaluate_every: 50
