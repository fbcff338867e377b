"""Writes models/fetal_simulated.csv: made-up, unlabelled points for the demo. They are no patients."""

import random
from pathlib import Path

# Each feature is an independent normal, drawn again until it is in range: mean, deviation, least, greatest.
FEATURES = {
    "baseline_heart_rate": (133, 10, 106, 160),
    "prolonged_decelerations": (0, 0.5, 0, 5),
    "abnormal_short_term_variability": (47, 17, 12, 87),
    "histogram_width": (70, 39, 3, 180),
    "uterine_contractions": (4, 3, 0, 15),
}


def draw(source: random.Random, mean: float, deviation: float, least: int, greatest: int) -> int:
    while not least <= (value := round(source.gauss(mean, deviation))) <= greatest:
        pass
    return value


def main() -> None:
    source = random.Random(0)
    rows = [",".join(str(draw(source, *shape)) for shape in FEATURES.values()) for _ in range(300)]
    path = Path(__file__).parent / "models" / "fetal_simulated.csv"
    path.write_text("\n".join([",".join(FEATURES), *rows]) + "\n")


if __name__ == "__main__":
    main()
