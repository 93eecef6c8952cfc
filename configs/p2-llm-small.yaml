# P² on WebNLG with a decoder as the realizer, sized for two CPU cores: SmolLM2-135M with LoRA.
data: data
output: runs/p2-llm-small

stages:
  planner: {webnlg: webnlg/webnlg-enriched-v1.5-en.tar.gz}
  realizer:
    model: HuggingFaceTB/SmolLM2-135M
    lora: {rank: 16, alpha: 32}
    webnlg: webnlg/webnlg-v3.0-en.tar.gz
    steps: 800
    batch_size: 16
    learning_rate: 2e-3
    warmup: 30
    decay: linear
    select_by: bleu
    select_on: 300
