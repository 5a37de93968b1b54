"""GGUF files for tests, converted from the publishers' safetensors into the build's cache.

Some mirrors of the Hugging Face hub carry safetensors only. Readers get the publishers' own GGUF.
"""

import json
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download
from safetensors import deserialize

from petit_build.cache import cached

# The repository, then llama.cpp's names for its architecture and its pre-tokenizer.
SOURCES = {
    "granite": ("ibm-granite/granite-4.0-350m", "granite", "dbrx"),
    "smollm2": ("HuggingFaceTB/SmolLM2-360M-Instruct", "llama", "smollm"),
}
Q8_0 = gguf.GGMLQuantizationType.Q8_0


def gguf_file(name: str) -> Path:
    """The model at Q8_0. The first call downloads about 700 MB."""
    inputs = [Path(__file__), version("gguf")]
    # Named like the publisher's file, since the course knows a model by its name.
    file = f"{SOURCES[name][0].split('/')[1]}-Q8_0.gguf"
    return cached(f"gguf-{name}", inputs, lambda out: convert(name, out / file)) / file


def convert(name: str, out: Path) -> None:
    repository, architecture, pre_tokenizer = SOURCES[name]
    wanted = ["config.json", "tokenizer*.json", "chat_template.jinja", "model.safetensors"]
    source = Path(snapshot_download(repository, allow_patterns=wanted))
    config = json.loads((source / "config.json").read_bytes())
    writer = gguf.GGUFWriter(out, architecture)
    writer.add_name(repository.split("/")[1])
    add_shape(writer, config)
    add_tokenizer(writer, source, config, pre_tokenizer)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for key, tensor in tensors(source / "model.safetensors", config):
        key = names.get_name(key, try_suffixes=(".weight",))
        if tensor.ndim == 1:
            writer.add_tensor(key, tensor)
        else:
            writer.add_tensor(key, gguf.quantize(tensor, Q8_0), raw_dtype=Q8_0)
    finish(writer)


def finish(writer: gguf.GGUFWriter) -> None:
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def add_shape(writer: gguf.GGUFWriter, config: dict) -> None:
    fields = {
        "num_hidden_layers": writer.add_block_count,
        "max_position_embeddings": writer.add_context_length,
        "hidden_size": writer.add_embedding_length,
        "intermediate_size": writer.add_feed_forward_length,
        "num_attention_heads": writer.add_head_count,
        "num_key_value_heads": writer.add_head_count_kv,
        "rms_norm_eps": writer.add_layer_norm_rms_eps,
        "rope_theta": writer.add_rope_freq_base,
        "attention_multiplier": writer.add_attention_scale,
        "embedding_multiplier": writer.add_embedding_scale,
        "residual_multiplier": writer.add_residual_scale,
        "logits_scaling": writer.add_logit_scale,
    }
    for field, add in fields.items():
        if field in config:
            add(config[field])


def add_tokenizer(writer: gguf.GGUFWriter, source: Path, config: dict, pre: str) -> None:
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    vocabulary = tokenizer["model"]["vocab"]
    kinds = [gguf.TokenType.NORMAL] * len(vocabulary)
    for added in tokenizer["added_tokens"]:
        is_control = added["special"] or added["content"].startswith("<|")
        kinds[added["id"]] = gguf.TokenType.CONTROL if is_control else gguf.TokenType.USER_DEFINED
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pre)
    writer.add_token_list(sorted(vocabulary, key=vocabulary.get))
    writer.add_token_types(kinds)
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    settings = json.loads((source / "tokenizer_config.json").read_bytes())
    template = settings.get("chat_template") or (source / "chat_template.jinja").read_text()
    writer.add_chat_template(template)


def tensors(file: Path, config: dict) -> Iterator[tuple[str, np.ndarray]]:
    """Each tensor as float32, under Llama's name and in llama.cpp's layout."""
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for key, stored in sorted(deserialize(file.read_bytes())):
        # NumPy has no bfloat16, which is the upper half of a float32.
        halves = np.frombuffer(stored["data"], np.uint16).reshape(stored["shape"])
        tensor = (halves.astype(np.uint32) << 16).view(np.float32)
        if count := heads.get(key.split(".")[-2]):
            paired = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2)
            yield key, paired.reshape(tensor.shape)
        elif "shared_mlp.input_linear" in key:
            for part, half in zip(("gate_proj", "up_proj"), np.split(tensor, 2), strict=True):
                yield key.replace("shared_mlp.input_linear", f"mlp.{part}"), half
        else:
            yield key.replace("shared_mlp.output_linear", "mlp.down_proj"), tensor
