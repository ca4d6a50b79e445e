"""Turns a saved span network into an ONNX graph: python -m gridx.claims.conversion MODEL_DIR GRAPH_FILE"""

import sys
from pathlib import Path

import torch
from safetensors.torch import load_model
from torch import Tensor, nn

from gridx.claims.card import WEIGHTS, read_card
from gridx.claims.network import SpanNetwork, blank_encoder
from gridx.errors import GridxError
from gridx.fingerprints import file_sha256
from gridx.models.conversion import export


class _Traced(nn.Module):
    def __init__(self, network: SpanNetwork, argument: str) -> None:
        super().__init__()
        self.network, self.argument = network, argument

    def forward(self, tokens: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        vectors = self.network.encoder(**{self.argument: tokens}, attention_mask=mask).last_hidden_state
        output = self.network.heads(vectors, mask.bool())
        return output.span_scores, output.action_logits


def saved_network(folder: Path) -> SpanNetwork:
    card, weights = read_card(folder), folder / WEIGHTS
    # The graph is kept under this hash.
    if not weights.is_file() or file_sha256(weights) != card.weights_sha256:
        raise GridxError(f"{WEIGHTS} is missing or damaged. Copy or train the model again.")
    network = SpanNetwork(blank_encoder(card.encoder_config))
    load_model(network, weights)
    return network


def write_graph(network: SpanNetwork, file: Path, *, takes_ids: bool = True) -> None:
    """A graph that takes no ids takes word embeddings, and holds none."""
    mask = torch.tensor([[1] * 20, [1] * 17 + [0] * 3])
    ids = torch.full_like(mask, network.encoder.config.pad_token_id) + 5 * mask
    tokens = ids if takes_ids else network.encoder.get_input_embeddings()(ids).detach()
    export(_Traced(network, "input_ids" if takes_ids else "inputs_embeds"), (tokens, mask), file)


if __name__ == "__main__":
    try:
        write_graph(saved_network(Path(sys.argv[1])), Path(sys.argv[2]))
    except GridxError as error:
        sys.exit(str(error))
