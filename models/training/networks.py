"""The two networks. Both take batches of pictures as bytes, just as OpenCV holds them."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from dicewise.models.reader import Sort


class Layer(nn.Module):
    """Convolution, batch norm and ReLU. The kernel is kept as a matrix, which is what Muon optimises."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1, size: int = 3) -> None:
        super().__init__()
        self.stride, self.shape = stride, (outputs, size, size, inputs)
        self.kernel = nn.Parameter(torch.randn(outputs, size * size * inputs) * (size * size * inputs) ** -0.5)
        self.norm = nn.BatchNorm2d(outputs, momentum=0.03)

    def forward(self, x: Tensor, skip: Tensor | None = None) -> Tensor:
        kernel = self.kernel.view(self.shape).permute(0, 3, 1, 2)
        x = self.norm(functional.conv2d(x, kernel, None, self.stride, (self.shape[1] - 1) // 2))
        return functional.relu(x if skip is None else x + skip, inplace=True)


class FinderNet(nn.Module):
    """For each cell: whether a die's centre is there, its offset, and its size."""

    outputs = ("cells",)

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(Layer(3, 16, 2, 4), Layer(16, 32, 2), Layer(32, 48, 2), Layer(48, 48))
        self.coarse = nn.Sequential(Layer(48, 64, 2), Layer(64, 64), Layer(64, 64), Layer(64, 48, size=1))
        self.joined = Layer(48, 48)
        self.head = nn.Conv2d(48, 16, 1)
        nn.init.constant_(self.head.bias[:4], -4)

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures.permute(0, 3, 1, 2).float() / 128 - 1)
        joined = self.joined(fine + functional.interpolate(self.coarse(fine), scale_factor=2.0))
        with torch.autocast("cpu", enabled=False):
            return functional.pixel_shuffle(self.head(joined.float()), 2)


class ReaderNet(nn.Module):
    """The fields of a `Look`. `plain` holds `legible`, `mirrored` and `foremost`, and `circles` ends with `slant`."""

    outputs = ("sorts", "values", "plain", "circles")

    def __init__(self) -> None:
        super().__init__()
        self.stem = Layer(3, 32, 2, 4)
        self.down = nn.ModuleList([Layer(32, 64, 2), Layer(64, 96, 2), Layer(96, 160, 2)])
        self.blocks = nn.ModuleList(
            nn.ModuleList(Layer(width, width) for _ in range(depth)) for width, depth in ((64, 1), (96, 2), (160, 1))
        )
        self.squeeze = Layer(160, 32, size=1)
        self.mix = Layer(160 + 32 * 16, 160, size=1)
        self.head = nn.Linear(160, len(Sort) + 12 + 3 + 8)

    def forward(self, pictures: Tensor) -> tuple[Tensor, ...]:
        # Each crop sets its own brightness and contrast, so dim light looks like any other.
        x = pictures.permute(0, 3, 1, 2).float()
        x = x - x.mean((1, 2, 3), keepdim=True)
        x = self.stem(x * torch.rsqrt((x * x).mean((1, 2, 3), keepdim=True) + 16))
        for down, block in zip(self.down, self.blocks, strict=True):
            x = skip = down(x)
            for layer in block[:-1]:
                x = layer(x)
            x = block[-1](x, skip)
        pooled = torch.cat([x.mean((2, 3)), self.squeeze(x).flatten(1)], 1)
        features = self.mix(pooled[:, :, None, None]).flatten(1).float()
        with torch.autocast("cpu", enabled=False):
            return tuple(self.head(features).split([len(Sort), 12, 3, 8], 1))
