"""Fetch a SmolLM2 model and write it as an 8-bit GGUF file, without PyTorch: convert.py REPOSITORY OUT.gguf"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 - teaches NumPy bfloat16
import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open

ARCHITECTURE = gguf.MODEL_ARCH.LLAMA
EIGHT_BITS = gguf.GGMLQuantizationType.Q8_0


def describe_network(writer, config):
    setters = {
        "num_hidden_layers": writer.add_block_count,
        "max_position_embeddings": writer.add_context_length,
        "hidden_size": writer.add_embedding_length,
        "intermediate_size": writer.add_feed_forward_length,
        "num_attention_heads": writer.add_head_count,
        "num_key_value_heads": writer.add_head_count_kv,
        "rms_norm_eps": writer.add_layer_norm_rms_eps,
        "rope_theta": writer.add_rope_freq_base,
    }
    for key, setter in setters.items():
        setter(config[key])


def describe_tokenizer(writer, folder):
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    by_id = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    controls = {token["id"] for token in tokenizer["added_tokens"]}
    numbers = range(len(by_id))
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([by_id[number] for number in numbers])
    writer.add_token_types([gguf.TokenType.CONTROL if each in controls else gguf.TokenType.NORMAL for each in numbers])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def with_rotary_pairs_adjacent(weights, head_size):
    """Transformers rotates row i of a head with row i + half; llama.cpp rotates neighbours."""
    order = [row for first in range(head_size // 2) for row in (first, first + head_size // 2)]
    return weights[[start + row for start in range(0, len(weights), head_size) for row in order]]


def add_weights(writer, config, path):
    names = gguf.TensorNameMap(ARCHITECTURE, config["num_hidden_layers"])
    with safe_open(path, "numpy") as tensors:
        for source in tensors.keys():  # noqa: SIM118 - not a mapping
            name, weights = names.get_name(source, (".weight",)), tensors.get_tensor(source).astype(np.float32)
            if name.endswith(("attn_q.weight", "attn_k.weight")):
                weights = with_rotary_pairs_adjacent(weights, config["hidden_size"] // config["num_attention_heads"])
            if weights.ndim == 1:
                writer.add_tensor(name, weights)
            else:
                writer.add_tensor(name, gguf.quantize(weights, EIGHT_BITS), raw_dtype=EIGHT_BITS)


def convert(repository, target):
    folder, partial = target.parent / "source", target.with_suffix(".partial")
    for name in ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"):
        hf_hub_download(repository, name, local_dir=folder)
    config = json.loads((folder / "config.json").read_bytes())
    writer = gguf.GGUFWriter(partial, gguf.MODEL_ARCH_NAMES[ARCHITECTURE])
    describe_network(writer, config)
    describe_tokenizer(writer, folder)
    add_weights(writer, config, folder / "model.safetensors")
    for write in (
        writer.write_header_to_file,
        writer.write_kv_data_to_file,
        writer.write_tensors_to_file,
        writer.close,
    ):
        write()
    partial.replace(target)


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
