"""The SDGi paper's GraphSAGE over a graph of each text's words."""

import copy
import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file

from gridx.classifiers.families import Fit, Runtime, Scores, Settings, Targets
from gridx.classifiers.metrics import ranking_precision
from gridx.classifiers.records import ModelCard, Parameters
from gridx.classifiers.splitting import hold_out
from gridx.classifiers.words import commonest_words, words_of
from gridx.errors import GridxError
from gridx.labelling.arrays import sigmoid
from gridx.models.torch_runtime import torch_device
from gridx.progress import Progress

try:
    from torch_geometric.data import Data
    from torch_geometric.loader import DataLoader
    from torch_geometric.nn import SAGEConv, global_mean_pool
except ModuleNotFoundError as error:
    raise GridxError("GraphSAGE needs PyTorch Geometric. Install it with: pip install torch-geometric") from error

_WINDOW = 2
_MOST_NODES = _MOST_EDGES = 10_000
_EMBEDDING_SIZE, _HIDDEN_SIZE = 128, 256
# With PyTorch's unit variance, a rare word stays mostly noise however long it trains.
_EMBEDDING_SCALE = 0.05
_BATCH = 16
_EPOCHS = 30
# On a small data set three epochs are too few steps to tell a plateau from the end.
_PATIENCE_EPOCHS, _PATIENCE_STEPS = 3, 300
_LEARNING_RATE, _WEIGHT_DECAY = 2e-3, 5e-5
_VOCABULARY_FILE, _WEIGHTS_FILE = "vocabulary.json", "weights.safetensors"


class Network(torch.nn.Module):
    def __init__(self, words: int, goals: int) -> None:
        super().__init__()
        self.embedding = torch.nn.Embedding(words, _EMBEDDING_SIZE)
        torch.nn.init.normal_(self.embedding.weight, std=_EMBEDDING_SCALE)
        self.hidden = SAGEConv(_EMBEDDING_SIZE, _HIDDEN_SIZE)
        self.output = SAGEConv(_HIDDEN_SIZE, goals)

    def forward(self, graphs: Data) -> torch.Tensor:
        graphs = graphs.to(self.embedding.weight.device)
        nodes = self.hidden(self.embedding(graphs.x), graphs.edge_index).relu()
        return global_mean_pool(self.output(nodes, graphs.edge_index), graphs.batch, graphs.num_graphs)


@dataclass(frozen=True)
class GraphModel:
    vocabulary: dict[str, int]
    network: Network

    def scores(self, texts: Sequence[str], progress: Progress) -> Scores:
        return _scores(self.network, [word_graph(text, self.vocabulary) for text in texts])

    def save(self, folder: Path) -> None:
        (folder / _VOCABULARY_FILE).write_text(json.dumps(self.vocabulary))
        save_file(self.network.state_dict(), folder / _WEIGHTS_FILE)


def word_graph(text: str, vocabulary: dict[str, int]) -> Data:
    """A node for each distinct word, and an edge from it to each word that follows within the window."""
    words = [vocabulary[word] for word in words_of(text) if word in vocabulary]
    nodes = {word: node for node, (word, _) in enumerate(Counter(words).most_common(_MOST_NODES))}
    path = [nodes[word] for word in words if word in nodes]
    pairs = Counter(pair for gap in range(1, _WINDOW + 1) for pair in zip(path, path[gap:], strict=False))
    edges = torch.tensor([pair for pair, _ in pairs.most_common(_MOST_EDGES)], dtype=torch.long)
    return Data(x=torch.tensor(list(nodes), dtype=torch.long), edge_index=edges.reshape(-1, 2).T)


def fit(texts: Sequence[str], targets: Targets, settings: Settings) -> Fit:
    """Train until the held-out texts stop gaining, and keep the best epoch."""
    torch.manual_seed(settings.seed)
    train, held_out = hold_out(targets, settings.seed)
    vocabulary = {word: number for number, word in enumerate(commonest_words([texts[row] for row in train]))}
    graphs = [word_graph(text, vocabulary) for text in texts]
    for graph, goals in zip(graphs, targets, strict=True):
        graph.y = torch.tensor(goals[None], dtype=torch.float)

    device = torch_device(settings.runtime.device)
    network = Network(len(vocabulary), targets.shape[1]).to(device)
    epochs, learning_rate = settings.epochs or _EPOCHS, settings.learning_rate or _LEARNING_RATE
    optimizer = torch.optim.AdamW(network.parameters(), learning_rate, weight_decay=_WEIGHT_DECAY, fused=True)
    shares = torch.tensor(targets[train].mean(axis=0), dtype=torch.float, device=device)
    loss = torch.nn.BCEWithLogitsLoss(pos_weight=(1 - shares) / shares)
    batches = DataLoader([graphs[row] for row in train], _BATCH, shuffle=True)

    best_precision, best_epoch = -math.inf, 0
    for epoch in range(1, epochs + 1):
        settings.progress("Training", epoch - 1, epochs)
        for batch in batches:
            optimizer.zero_grad()
            loss(network(batch), batch.y.to(device)).backward()
            optimizer.step()
        scores = _scores(network, [graphs[row] for row in held_out])
        if (precision := ranking_precision(scores, targets[held_out])) >= best_precision:
            best_precision, best_epoch, best, best_scores = precision, epoch, copy.deepcopy(network), scores
        elif epoch - best_epoch >= max(_PATIENCE_EPOCHS, _PATIENCE_STEPS / len(batches)):
            break
    settings.progress("Training", epochs, epochs)
    parameters: Parameters = {"epochs": best_epoch, "learning_rate": learning_rate}
    return Fit(GraphModel(vocabulary, best), parameters, held_out, best_scores)


def load(folder: Path, card: ModelCard, runtime: Runtime) -> GraphModel:
    vocabulary = json.loads((folder / _VOCABULARY_FILE).read_bytes())
    network = Network(len(vocabulary), len(card.goals))
    network.load_state_dict(load_file(folder / _WEIGHTS_FILE))
    return GraphModel(vocabulary, network.to(torch_device(runtime.device)))


def _scores(network: Network, graphs: list[Data]) -> Scores:
    with torch.inference_mode():
        logits = torch.cat([network(batch) for batch in DataLoader(graphs, _BATCH)]).cpu().numpy()
    # A text with no known word has no graph, and so no goal.
    return sigmoid(logits) * np.array([[graph.num_nodes > 0] for graph in graphs])
