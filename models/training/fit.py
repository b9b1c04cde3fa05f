"""The training loop, which goes on from its checkpoint, and the export to ONNX."""

import time
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.utils.data import DataLoader

from dicewise.models.reader import FACES, Sort
from dicewise.models.render.common import Array, Rng, pick
from dicewise.models.training.batches import FINDER_CROP, UNKNOWN, finder_batch, reader_batch
from dicewise.models.training.muon import Muon
from dicewise.models.training.networks import FinderNet, ReaderNet
from dicewise.models.views import CROP

CHECKPOINT_STEPS = 250


def _yes_or_no(logits: Tensor, truth: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(logits, truth.clamp(0).float(), reduction="none")
    return (losses * (truth != UNKNOWN)).mean()


def reader_losses(answers: Sequence[Tensor], targets: Sequence[Tensor]) -> dict[str, Tensor]:
    sorts, values, plain, circles = answers
    true_sorts, true_values, true_legible, true_mirrored, true_foremost, is_real, true_circles, known = targets
    impossible = torch.arange(12) >= torch.tensor([FACES.get(sort, 12) for sort in Sort])[true_sorts, None]
    chances = values.masked_fill(impossible, -1e4).log_softmax(1)
    # Where no value can be read, and a little everywhere else, the right answer is "any".
    even = -chances.masked_fill(impossible, 0).sum(1) / (~impossible).sum(1)
    exact = functional.nll_loss(chances, true_values, ignore_index=UNKNOWN, reduction="none")
    # Real dice of other shapes come in plastics that no real d6 or d12 here has. Pressed too hard, the network
    # learns the plastic for the shape, so they count only while they are misread.
    spared = (is_real == 1) & ((true_sorts == Sort.OTHER) | (true_sorts == Sort.D10))
    spared &= sorts.detach().softmax(1).gather(1, true_sorts[:, None])[:, 0] > 0.35
    return {
        "sort": (functional.cross_entropy(sorts, true_sorts, label_smoothing=0.002, reduction="none") * ~spared).mean(),
        "value": 2 * (exact + 0.002 * even * (true_values != UNKNOWN)).mean(),
        "legible": 0.5 * _yes_or_no(plain[:, 0], true_legible),
        "mirrored": 0.5 * _yes_or_no(plain[:, 1], true_mirrored),
        "foremost": 0.5 * _yes_or_no(plain[:, 2], true_foremost),
        "circles": 10 * (functional.smooth_l1_loss(circles, true_circles, beta=0.02, reduction="none") * known).mean(),
    }


def finder_losses(cells: Tensor, targets: Sequence[Tensor]) -> dict[str, Tensor]:
    (target,) = targets
    heat, centres = target[:, 0], (target[:, 0] > 0.999).float()
    chance, count = cells[:, 0].sigmoid(), centres.sum().clamp(1)
    found = -functional.logsigmoid(cells[:, 0]) * (1 - chance) ** 2 * centres
    false = -functional.logsigmoid(-cells[:, 0]) * chance**2 * (1 - heat) ** 4 * target[:, 4]
    errors = (cells[:, 1:] - target[:, 1:4]).abs() * target[:, 5:]
    return {
        "heat": (found + false).sum() / count,
        "circles": (errors * torch.tensor([[[0.5]], [[0.5]], [[3]]])).sum() / count,
    }


@dataclass(frozen=True)
class Recipe:
    name: str
    network: Callable[[], nn.Module]
    batch: Callable[[Rng, Sequence[Any]], tuple[Array, ...]]
    losses: Callable[[Any, Sequence[Tensor]], dict[str, Tensor]]
    batch_size: int
    real_share: float
    pixels: int
    free_axes: tuple[int, ...]


READER = Recipe("reader", ReaderNet, reader_batch, reader_losses, 128, 0.16, CROP, (0,))
FINDER = Recipe("finder", FinderNet, finder_batch, finder_losses, 48, 0.3, FINDER_CROP, (1, 2))


def export(recipe: Recipe, network: nn.Module, folder: Path) -> None:
    axes = {"pictures": {axis: f"axis{axis}" for axis in recipe.free_axes}}
    example = torch.zeros(1, recipe.pixels, recipe.pixels, 3, dtype=torch.uint8)
    part = folder / f"{recipe.name}.part"
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter needs no further package, and writes no paths of this computer into the file.
        torch.onnx.export(
            network.eval(),
            (example,),
            part,
            input_names=["pictures"],
            output_names=list(network.outputs),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    part.replace(part.with_suffix(".onnx"))
    network.train()


def keep_weights(recipe: Recipe, folder: Path, into: Path) -> None:
    """A checkpoint's weights at half width, for a later training to go on from."""
    weights = torch.load(folder / f"{recipe.name}.pt")[1]
    torch.save([0, {name: part.half() for name, part in weights.items() if part.dim()}], into / f"{recipe.name}.pt")


def adopt(recipe: Recipe, kept: Path, folder: Path) -> None:
    """Take kept weights in place of a first pass."""
    network = recipe.network()
    network.load_state_dict(torch.load(kept / f"{recipe.name}.pt")[1])
    folder.mkdir(parents=True, exist_ok=True)
    torch.save([0, network.state_dict()], folder / f"{recipe.name}.pt")
    export(recipe, network, folder)


def _batch(
    recipe: Recipe, rendered: Sequence[Any], real: Sequence[Sequence[Any]], steps: int, step: int
) -> list[Tensor]:
    """The same for the same step, so that a stop changes nothing."""
    rng = np.random.default_rng([steps, step])
    from_photos = round(recipe.batch_size * recipe.real_share) if real else 0
    examples = [pick(rng, pick(rng, real) if index < from_photos else rendered) for index in range(recipe.batch_size)]
    return [torch.from_numpy(part) for part in recipe.batch(rng, examples)]


def fit(
    recipe: Recipe,
    folder: Path,
    steps: int,
    rendered: Sequence[Any],
    real: Sequence[Sequence[Any]],
    start: Path | None = None,
    pace: float = 1,
) -> None:
    """Train from the weights in the folder `start`, if any. `real` is in groups, which are drawn equally often."""
    torch.manual_seed(0)
    network, checkpoint, step = recipe.network(), folder / f"{recipe.name}.pt", 0
    kernels = [weights for name, weights in network.named_parameters() if name.endswith("kernel")]
    others = [weights for name, weights in network.named_parameters() if not name.endswith("kernel")]
    rates = (0.003 * pace, 0.0015 * pace)
    optimisers = [
        Muon(kernels, rates[0], weight_decay=0.04),
        torch.optim.AdamW(others, rates[1], weight_decay=0.01),
    ]
    folder.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        step, *states = torch.load(checkpoint)
        for part, state in zip([network, *optimisers], states, strict=True):
            part.load_state_dict(state)
    elif start:
        network.load_state_dict(torch.load(start / checkpoint.name)[1])
    half_width = torch.cpu._is_avx512_bf16_supported()  # Twice as fast where the processor has it; else far slower.
    forward = torch.compile(network) if steps > CHECKPOINT_STEPS else network  # A third faster, after half a minute.
    totals: dict[str, float] = {}
    began = time.monotonic()
    make = partial(_batch, recipe, rendered, real, steps)
    for pictures, *targets in DataLoader(range(step, steps), None, collate_fn=make, num_workers=1):
        with torch.autocast("cpu", enabled=half_width):
            answers = forward(pictures)
        losses = recipe.losses(answers, targets)
        torch.stack(list(losses.values())).sum().backward()
        step += 1
        for optimiser, rate in zip(optimisers, rates, strict=True):
            optimiser.param_groups[0]["lr"] = rate * min(step / 100, 1.005 - step / steps)
            optimiser.step()
            optimiser.zero_grad()
        totals = {name: totals.get(name, 0) + loss.item() / CHECKPOINT_STEPS for name, loss in losses.items()}
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            torch.save([step, *(part.state_dict() for part in (network, *optimisers))], checkpoint.with_suffix(".tmp"))
            checkpoint.with_suffix(".tmp").replace(checkpoint)
            export(recipe, network, folder)
            report = " ".join(f"{name} {total:.4f}" for name, total in totals.items())
            print(f"{recipe.name} {step}/{steps} {report} ({time.monotonic() - began:.0f} s)", flush=True)
            totals = {}
