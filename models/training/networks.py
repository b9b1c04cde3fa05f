"""The two networks. Both take batches of pictures as bytes, just as OpenCV holds them."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from dicewise.models.reader import Sort


class Layer(nn.Module):
    """Convolution, batch norm and ReLU. The kernel is kept as a matrix, which is what Muon optimises."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1, size: int = 3, padding: int | None = None) -> None:
        super().__init__()
        self.stride, self.shape = stride, (outputs, size, size, inputs)
        self.padding = (size - 1) // 2 if padding is None else padding
        self.kernel = nn.Parameter(torch.randn(outputs, size * size * inputs) * (size * size * inputs) ** -0.5)
        self.norm = nn.BatchNorm2d(outputs, momentum=0.03)

    def filters(self) -> Tensor:
        return self.kernel.view(self.shape)

    def forward(self, x: Tensor, skip: Tensor | None = None) -> Tensor:
        x = self.norm(functional.conv2d(x, self.filters().permute(0, 3, 1, 2), None, self.stride, self.padding))
        return functional.relu(x if skip is None else x + skip, inplace=True)


class FourWays(Layer):
    """Uses each filter at four quarter turns, so that what is learnt of a numeral at one angle holds at three more.

    Its channels are in four blocks, one for each turn. Once exported it is a plain convolution.
    """

    def __init__(self, inputs: int, outputs: int, stride: int = 1, size: int = 3, padding: int | None = None) -> None:
        super().__init__(inputs, outputs, stride, size, padding)
        self.kernel = nn.Parameter(self.kernel.detach()[: outputs // 4].clone())
        own, block = torch.arange(self.kernel.numel()).view(-1, size, size, inputs), 0 if inputs == 3 else inputs // 4
        turned = [own.rot90(turn, (1, 2)).roll(turn * block, 3) for turn in range(4)]
        self.register_buffer("turned", torch.cat(turned).flatten(), persistent=False)

    def filters(self) -> Tensor:
        return self.kernel.flatten().index_select(0, self.turned).view(self.shape)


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
        # 56 pixels become 27, 13, 7, 4 and 1. Only from an odd number does a stride of two treat all turns alike.
        self.stem = FourWays(3, 48, 2, 4, padding=0)
        self.down = nn.ModuleList([FourWays(48, 64, 2, padding=0), FourWays(64, 96, 2), FourWays(96, 160, 2)])
        self.blocks = nn.ModuleList(
            nn.ModuleList(FourWays(width, width) for _ in range(depth)) for width, depth in ((64, 1), (96, 2), (160, 1))
        )
        self.squeeze = FourWays(160, 64, size=1)
        self.mix = FourWays(64, 384, size=4, padding=0)
        self.head = nn.Linear(384, len(Sort) + 12 + 3 + 8)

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
        features = self.mix(self.squeeze(x)).flatten(1).float()
        with torch.autocast("cpu", enabled=False):
            return tuple(self.head(features).split([len(Sort), 12, 3, 8], 1))
