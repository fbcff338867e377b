"""Draws the results of benchmark_engines. Usage: plot.py RESULTS.json FIGURE.svg"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import matplotlib.pyplot as plt

AXES = {
    "dimension": "Varying features",
    "width": "Neurons a layer",
    "depth": "Hidden layers",
    "radius": "Radius, in ranges",
}
MEASURES = {"probabilities": "#0072b2", "nearest": "#d55e00"}
ENGINES = {"vertices": "#009e73", "simplex": "#cc79a7", "glpk": "#555555"}


class Point(NamedTuple):
    x: float
    y: float
    exact: bool


def read(path: Path) -> dict[tuple[str, str], list[Point]]:
    """By measure and axis: seconds a call, or for an engine regions a second."""
    lines = defaultdict(list)
    for run in json.loads(path.read_text())["benchmarks"]:
        measure, axis, value = run["name"].split("/")[:3]
        y = run.get("regions", run["cpu_time"] / 1000)
        lines[measure, axis].append(Point(float(value), y, run.get("exact", 1) == 1))
    return lines


def main(results: Path, figure_path: Path) -> None:
    lines = read(results)
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "explore"})
    figure, grid = plt.subplots(2, 4, figsize=(11, 5.5), sharex="col", sharey="row", layout="constrained")
    for panels, colours in zip(grid, (MEASURES, ENGINES), strict=True):
        for panel, axis in zip(panels, AXES, strict=True):
            for name, colour in colours.items():
                points = lines[name, axis]
                xs, ys = [p.x for p in points], [p.y for p in points]
                faces = [colour if p.exact else "white" for p in points]
                panel.loglog(xs, ys, color=colour, label=name)
                panel.scatter(xs, ys, 22, faces, edgecolors=colour, zorder=3)
            panel.grid(color="#e5e5e5")
    for panel, (axis, title) in zip(grid[1], AXES.items(), strict=True):
        ticks = [p.x for p in lines["simplex", axis]]
        if axis == "dimension":
            ticks = [1, 2, 5, 10, 20, 50]
        panel.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
        panel.set_xticks([], minor=True)
        panel.set_xlabel(title)
    for panels, title in zip(grid, ("Seconds (hollow: bounded)", "Regions a second"), strict=True):
        panels[0].set_ylabel(title)
    grid[0][0].legend(frameon=False, loc="center right", handlelength=1)
    grid[1][0].legend(frameon=False, loc="upper right", handlelength=1)
    figure.savefig(figure_path, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
