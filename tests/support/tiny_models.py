"""Tiny random models of each family, as Transformers saves them."""

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors
from transformers import (
    AutoModelForCausalLM,
    AutoModelForSeq2SeqLM,
    BartConfig,
    LlamaConfig,
    MT5Config,
    PreTrainedTokenizerFast,
    Qwen2Config,
    Qwen3Config,
    T5Config,
)

from support.models import roughen
from support.programs import ROOT

T5 = {"vocab_size": 97, "d_model": 24, "d_kv": 10, "d_ff": 40, "num_heads": 3, "num_layers": 2}
T5 |= {"num_decoder_layers": 3, "decoder_start_token_id": 0}
BART = {"vocab_size": 97, "d_model": 24, "encoder_layers": 5, "decoder_layers": 5, "init_std": 0.2}
BART |= {
    "encoder_ffn_dim": 40,
    "decoder_ffn_dim": 56,
    "encoder_attention_heads": 2,
    "decoder_attention_heads": 3,
}
LLAMA = {"vocab_size": 97, "hidden_size": 48, "intermediate_size": 56, "num_hidden_layers": 3}
LLAMA |= {"num_attention_heads": 6, "num_key_value_heads": 2, "initializer_range": 0.2, "eos_token_id": 2}
# With heads of 8 columns, one pair stays as it is, one is blended and two slow down.
LLAMA_3_ROPE = {"rope_type": "llama3", "rope_theta": 10000.0, "factor": 8.0, "low_freq_factor": 1.0}
LLAMA_3_ROPE |= {"high_freq_factor": 4.0, "original_max_position_embeddings": 128}
TINY = {
    "t5": lambda: T5Config(**T5),
    "t5-gated": lambda: T5Config(**T5, feed_forward_proj="gated-gelu"),
    "t5-gated-untied": lambda: T5Config(**T5, feed_forward_proj="gated-silu", tie_word_embeddings=False),
    "mt5-untied": lambda: MT5Config(**T5),
    "bart": lambda: BartConfig(**BART, scale_embedding=True),
    "llama": lambda: LlamaConfig(**LLAMA, attention_bias=True, mlp_bias=True, tie_word_embeddings=True),
    "llama-3": lambda: LlamaConfig(**LLAMA | {"eos_token_id": [2, 3]}, rope_parameters=dict(LLAMA_3_ROPE)),
    "qwen2": lambda: Qwen2Config(**LLAMA),
    "qwen3": lambda: Qwen3Config(**LLAMA, head_dim=10),
}


def auto_model(config):
    return AutoModelForSeq2SeqLM if config.is_encoder_decoder else AutoModelForCausalLM


def save_tiny(name, folder):
    torch.manual_seed(0)
    config = TINY[name]()
    model = roughen(auto_model(config).from_config(config))
    if name.endswith("untied"):
        model.lm_head.weight = torch.nn.Parameter(0.3 * torch.randn_like(model.lm_head.weight))
    model.save_pretrained(folder)
    return model


def save_decoder_for_samples(folder, seed=0, family="qwen3"):
    """With the samples' byte-level vocabulary, and a token that opens every text, as Llama 3 has."""
    files = [str(ROOT / "samples/models/tiny-bart" / name) for name in ("vocab.json", "merges.txt")]
    tokenizer = Tokenizer(models.BPE.from_file(*files))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    opening = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 0)])
    tokenizer.post_processor = processors.Sequence([processors.ByteLevel(), opening])
    special = {"bos_token": "<s>", "eos_token": "</s>", "pad_token": "<pad>"}
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special).save_pretrained(folder)
    torch.manual_seed(seed)
    shapes = {"vocab_size": tokenizer.get_vocab_size(), "num_hidden_layers": 2, "initializer_range": 0.1}
    config = {"qwen3": Qwen3Config, "llama": LlamaConfig}[family](**LLAMA | shapes, head_dim=8)
    AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    return folder
