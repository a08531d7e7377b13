"""A BERT encoder, as far as the multilingual MiniLM needs one."""

import json
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

NORM_EPSILON = 1e-12


@dataclass(frozen=True)
class MiniLMShape:
    n_pieces: int
    n_positions: int
    n_layers: int
    n_heads: int
    width: int
    inner_width: int


class Layer(nn.Module):
    def __init__(self, shape: MiniLMShape) -> None:
        super().__init__()
        self.n_heads = shape.n_heads
        self.query_key_value = nn.Linear(shape.width, 3 * shape.width)
        self.attended = nn.Linear(shape.width, shape.width)
        self.attention_norm = nn.LayerNorm(shape.width, NORM_EPSILON)
        self.expand = nn.Linear(shape.width, shape.inner_width)
        self.contract = nn.Linear(shape.inner_width, shape.width)
        self.output_norm = nn.LayerNorm(shape.width, NORM_EPSILON)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        heads = self.query_key_value(states).unflatten(-1, (3, self.n_heads, -1)).permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(heads[0], heads[1], heads[2], mask[:, None, None])
        states = self.attention_norm(states + self.attended(attended.transpose(1, 2).flatten(2)))
        return self.output_norm(states + self.contract(functional.gelu(self.expand(states))))


class MiniLM(nn.Module):
    def __init__(self, shape: MiniLMShape) -> None:
        super().__init__()
        self.shape = shape
        self.pieces = nn.Embedding.from_pretrained(torch.zeros(shape.n_pieces, shape.width))
        self.positions = nn.Parameter(torch.zeros(shape.n_positions, shape.width))
        self.input_norm = nn.LayerNorm(shape.width, NORM_EPSILON)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.n_layers))

    def forward(self, ids: Tensor, mask: Tensor) -> list[Tensor]:
        """ids, mask: [batch, pieces] -> [batch, pieces, width] for the input and after each layer."""
        states = [self.input_norm(self.pieces(ids) + self.positions[: ids.size(1)])]
        for layer in self.layers:
            states.append(layer(states[-1], mask))
        return states

    def embed(self, ids: Tensor, mask: Tensor) -> Tensor:
        """The sentence-transformers vector: the mean of the last layer."""
        return (self(ids, mask)[-1] * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)

    @classmethod
    def from_pretrained(cls, folder: Path) -> "MiniLM":
        """Read a BERT model saved by Hugging Face's libraries."""
        config = json.loads((folder / "config.json").read_text())
        saved = load_file(folder / "model.safetensors")
        pieces = saved["embeddings.word_embeddings.weight"]
        positions = saved["embeddings.position_embeddings.weight"]
        shape = MiniLMShape(
            n_pieces=len(pieces),
            n_positions=len(positions),
            n_layers=config["num_hidden_layers"],
            n_heads=config["num_attention_heads"],
            width=config["hidden_size"],
            inner_width=config["intermediate_size"],
        )
        weights = {
            "pieces.weight": pieces,
            "positions": positions + saved["embeddings.token_type_embeddings.weight"][0],
        }
        for part in ("weight", "bias"):
            weights[f"input_norm.{part}"] = saved[f"embeddings.LayerNorm.{part}"]
            for index in range(shape.n_layers):
                for ours, theirs in _SAVED_NAMES.items():
                    tensors = [saved[f"encoder.layer.{index}.{name}.{part}"] for name in theirs]
                    weights[f"layers.{index}.{ours}.{part}"] = torch.cat(tensors)
        network = cls(shape)
        network.load_state_dict(weights)
        return network.eval().requires_grad_(False)


_SAVED_NAMES = {
    "query_key_value": ["attention.self.query", "attention.self.key", "attention.self.value"],
    "attended": ["attention.output.dense"],
    "attention_norm": ["attention.output.LayerNorm"],
    "expand": ["intermediate.dense"],
    "contract": ["output.dense"],
    "output_norm": ["output.LayerNorm"],
}
