"""Writes shapes.csv, with 300 simulated 8x8 images of three shapes, and shapes.json, a linear classifier.

The classifier scores an image by its likeness to each shape's template.
"""

import json
import random
from collections.abc import Callable
from pathlib import Path

PLACES = [(row - 3.5, column - 3.5) for row in range(8) for column in range(8)]
SHAPES: dict[str, Callable[[float, float], bool]] = {
    "ring": lambda y, x: 2.1 < (x * x + y * y) ** 0.5 < 3.3,
    "plus": lambda y, x: min(abs(x), abs(y)) < 1 and max(abs(x), abs(y)) < 3,
    "cross": lambda y, x: abs(x) == abs(y),
}
TEMPLATES = {name: [float(holds(*place)) for place in PLACES] for name, holds in SHAPES.items()}
NAMES = [f"pixel_{row}_{column}" for row in range(8) for column in range(8)]

source = random.Random(1)
lines = [",".join([*NAMES, "label"])]
for _ in range(100):
    for name, template in TEMPLATES.items():
        pixels = [min(max(0.15 + 0.6 * lit + source.gauss(0, 0.17), 0), 1) for lit in template]
        lines.append(",".join([*(f"{pixel:.3f}" for pixel in pixels), name]))
Path("shapes.csv").write_text("\n".join(lines) + "\n")

layer = {
    "weights": [[0.4 * lit for lit in template] for template in TEMPLATES.values()],
    "bias": [-0.18 * sum(template) for template in TEMPLATES.values()],
    "activation": "identity",
}
features = [{"name": name, "min": 0, "max": 1} for name in NAMES]
Path("shapes.json").write_text(json.dumps({"classes": list(SHAPES), "features": features, "layers": [layer]}))
