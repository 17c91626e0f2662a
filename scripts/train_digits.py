"""Train the two models that read a photographed sheet, and write them into league/scanning/.

    python -m scripts.train_digits PEN_DIGITS.jsonl.gz MNIST_FOLDER

It needs `torch` and `onnx` beside the project's own packages. The handwriting is public:

- "Pen-Based Recognition of Handwritten Digits", by E. Alpaydin and F. Alimoglu (Bogazici University, 1998;
  UCI Machine Learning Repository). Only writers 1 to 22 are used, which leaves the others for measuring.
- The training part of MNIST, by Y. LeCun, C. Cortes and C. Burges.

Digits and marks are written onto blank sheets, spoiled as a camera would, and cut out by the reader's code.
"""

import argparse
import time
from collections import defaultdict
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np
import torch
from torch import nn

import league.scanning
from benchmarks.paper.camera import bend, expose
from benchmarks.paper.handwriting import Handwriting, mnist_digits, pen_digits, plain_digits
from benchmarks.paper.pen import MARK_STYLES, Pen
from league.scanning.designs import Design
from league.scanning.ink import BORDER, PATCH, Pixels, blank_ink, draw_blank, ink_of, patches, picture_size
from league.scanning.layouts import Cell, Spot, layout_of
from league.scanning.recognition import MARKED, NO_DIGIT, SPOILED, STRUCK, UNMARKED
from scoring import PRESETS, Rules

TRAINING_WRITERS = range(1, 23)
DRAWING_SCALE = 3
BATCH = 96
RULES = (
    *[PRESETS["straight"]] * 3,
    *[PRESETS["points"]] * 4,
    PRESETS["open"],
    Rules(target=11, forced_bid=True, highest_bid=84),
    Rules.from_settings({"preset": "open", "scoring": "points", "target": 400}),
)


@cache
def blanks(design: Design) -> tuple[Pixels, Pixels]:
    return draw_blank(design, DRAWING_SCALE), blank_ink(design)


def write_digit(pen: Pen, spot: Spot, random: Random) -> int:
    luck, digit = random.random(), random.randrange(10)
    if luck < 0.2:
        return NO_DIGIT
    if luck < 0.21:  # Two digits crowded into one box.
        for half in spot.box.columns(1, 1):
            pen.write(half, random.randrange(10))
        return SPOILED
    pen.write(spot.box, digit)
    if luck < 0.24:
        pen.write(spot.box, (digit + random.randint(1, 9)) % 10)
    elif luck < 0.255:
        pen.scribble(spot.box)
    return SPOILED if luck < 0.255 else digit


def mark_choices(pen: Pen, spots: list[Spot], random: Random) -> dict[Spot, int]:
    labels = dict.fromkeys(spots, UNMARKED)
    for label, chance in ((MARKED, 0.8), (STRUCK, 0.13)):
        free = [spot for spot in spots if labels[spot] == UNMARKED]
        if free and random.random() < chance:
            spot = random.choice(free)
            pen.style = random.choice(MARK_STYLES)
            pen.mark(spot.box)
            if label == STRUCK:
                pen.scribble(spot.box)
            labels[spot] = label
    return labels


def spoil(page: Pixels, size: tuple[int, int], random: Random) -> Pixels:
    """The page as it looks once photographed and straightened, which leaves it slightly out of place."""
    detail = random.uniform(1.1, 2.6)
    zoom = detail / DRAWING_SCALE
    small = cv2.resize(cv2.blur(page, (2, 2), anchor=(random.randrange(2),) * 2), None, fx=zoom, fy=zoom)
    blur = detail * random.triangular(0.2, 1.15, 0.35)
    small = expose(small, random, blur, random.triangular(0, 10, 2), 0.55)
    jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, random.randint(35, 92)])[1]
    return bend(cv2.resize(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE)), size), random, 1.5)


def examples(writing: Handwriting, random: Random) -> list[tuple[Spot, Pixels, int]]:
    """One sheet's worth of patches, with what each holds."""
    design = Design.of(random.choice(RULES))
    layout, (page, blank) = layout_of(design), blanks(design)
    page = cv2.convertScaleAbs(page, alpha=(toner := random.uniform(0.65, 1)), beta=255 * (1 - toner))
    if random.random() < 0.25:  # A printer whose ink spreads.
        page = cv2.addWeighted(page, 0.4, cv2.erode(page, np.ones((3, 3), np.uint8)), 0.6, 0)
    pen = Pen(page, DRAWING_SCALE, (BORDER, BORDER), writing, random, random.uniform(0.25, 1))
    labels = {spot: write_digit(pen, spot, random) for spot in layout.spots if not spot.value}
    choices: dict[Cell, list[Spot]] = defaultdict(list)
    for spot in layout.spots:
        if spot.value:
            choices[spot.cell].append(spot)
    for spots in choices.values():
        marks = mark_choices(pen, spots, random).items()
        labels |= {
            spot: label for spot, label in marks if random.random() < (0.3 if label == UNMARKED else 0.7)
        }
    ink = ink_of(spoil(pen.finish(), picture_size(layout.frame), random), layout.frame)
    cut = patches(ink, blank, list(labels)).astype(np.float16)
    return list(zip(labels, cut, labels.values(), strict=True))


def network(widths: tuple[int, ...], hidden: int, classes: int) -> Any:
    """Five convolutions, of which three halve the patch, and two dense layers."""
    layers: list[Any] = []
    for before, after, stride in zip((2, *widths), widths, (2, 1, 2, 1, 2), strict=False):
        kernel = 5 if before == 2 else 3
        layers += [
            nn.Conv2d(before, after, kernel, stride, kernel // 2, bias=False),
            nn.BatchNorm2d(after),
            nn.ReLU(),
        ]
    dense = [
        nn.Linear(widths[-1] * (PATCH // 8) ** 2, hidden),
        nn.ReLU(),
        nn.Dropout(0.1),
        nn.Linear(hidden, classes),
    ]
    return nn.Sequential(*layers, nn.Flatten(), *dense).to(memory_format=torch.channels_last)


def train(model: Any, cases: list[tuple[Spot, Pixels, int]], epochs: int, path: Path) -> None:
    pictures = torch.from_numpy(np.stack([patch for _, patch, _ in cases]))
    labels = torch.tensor([label for _, _, label in cases])
    steps = len(cases) // BATCH
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 4e-3, total_steps=epochs * steps, pct_start=0.15
    )
    for epoch in range(epochs):
        wrong = 0
        for batch in torch.randperm(len(cases))[: steps * BATCH].view(steps, BATCH):
            shifted = pictures[batch].roll(torch.randint(-1, 2, (2,)).tolist(), (2, 3))
            guesses = model(shifted.float().contiguous(memory_format=torch.channels_last))
            optimizer.zero_grad()
            nn.functional.cross_entropy(guesses, labels[batch]).backward()
            optimizer.step()
            schedule.step()
            wrong += int((guesses.argmax(1) != labels[batch]).sum())
        print(
            f"{path.name}, pass {epoch + 1}: {wrong / len(cases):.2%} wrong, {time.process_time():.0f} s",
            flush=True,
        )
    sample, batched = (pictures[:1].float(),), {"patches": {0: "count"}}
    torch.onnx.export(
        model.eval(),
        sample,
        path,
        input_names=["patches"],
        dynamic_axes=batched,
        opset_version=13,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the models that read a photographed sheet.")
    parser.add_argument("pen_digits", type=Path, help="gzipped JSON lines with writer, digit and strokes")
    parser.add_argument("mnist", type=Path, help="a folder of MNIST's unzipped IDX files")
    parser.add_argument("--sheets", type=int, default=600)
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--out", type=Path, default=Path(league.scanning.__file__).parent)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    random = Random(0)
    writers, mnist = pen_digits(options.pen_digits, TRAINING_WRITERS), mnist_digits(options.mnist, "train")
    cases = []
    for _ in range(options.sheets):
        writing = random.choices([random.choice(writers), mnist, plain_digits()], [49, 49, 2])[0]
        cases += examples(writing, random)
    choices, digits = [case for case in cases if case[0].value], [case for case in cases if not case[0].value]
    print(f"{len(digits)} digit boxes and {len(choices)} choices, {time.process_time():.0f} s", flush=True)
    train(network((16, 16, 32, 32, 32), 48, STRUCK + 1), choices, 3, options.out / "choices.onnx")
    train(
        network((24, 32, 64, 64, 64), 128, SPOILED + 1), digits, options.epochs, options.out / "digits.onnx"
    )


if __name__ == "__main__":
    main()
