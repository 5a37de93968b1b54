"""A GGUF file of about a megabyte that llama.cpp really runs, for quick tests.

Its next token depends on the last one alone. It recites the alphabet from any lower-case letter,
and otherwise opens a tool call, where a grammar must then lead it.
"""

import string
from itertools import pairwise
from pathlib import Path

import gguf
import numpy as np

from tests.real_model.weights import add_shape, finish

END = "<|end|>"
TEMPLATE = "{% for message in messages %}{{ message.content }}\n{% endfor %}{{ '>' }}"
WIDTH = 288


def toy_gguf(out: Path) -> Path:
    tokens = [*gguf.vocab.bytes_to_unicode().values(), "ĠĠ", "<tool_call>", "</tool_call>", END]
    special = [gguf.TokenType.USER_DEFINED] * 2 + [gguf.TokenType.CONTROL]
    writer = gguf.GGUFWriter(out, "llama")
    shape = {"num_hidden_layers": 1, "max_position_embeddings": 4096, "rms_norm_eps": 1e-5}
    sizes = {"hidden_size": WIDTH, "intermediate_size": 32, "num_attention_heads": 9}
    add_shape(writer, shape | sizes)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("gpt-2")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.NORMAL] * (len(tokens) - 3) + special)
    writer.add_token_merges(["Ġ Ġ"])
    writer.add_bos_token_id(tokens.index(END))
    writer.add_eos_token_id(tokens.index(END))
    writer.add_add_bos_token(False)
    writer.add_chat_template(TEMPLATE)

    follows = np.zeros((len(tokens), WIDTH), np.float32)
    pairs = [*pairwise(string.ascii_lowercase), ("z", END), (">", "<tool_call>")]
    for last, following in [*pairs, ("</tool_call>", END)]:
        follows[tokens.index(following), tokens.index(last)] = 1
    writer.add_tensor("token_embd.weight", np.eye(len(tokens), WIDTH, dtype=np.float32))
    writer.add_tensor("output.weight", follows)
    for name in "output_norm", "blk.0.attn_norm", "blk.0.ffn_norm":
        writer.add_tensor(f"{name}.weight", np.ones(WIDTH, np.float32))
    # A layer of zeros passes its input through.
    layer = dict.fromkeys(["attn_q", "attn_k", "attn_v", "attn_output"], (WIDTH, WIDTH))
    layer |= {"ffn_gate": (32, WIDTH), "ffn_up": (32, WIDTH), "ffn_down": (WIDTH, 32)}
    for name, size in layer.items():
        writer.add_tensor(f"blk.0.{name}.weight", np.zeros(size, np.float16))
    finish(writer)
    return out
