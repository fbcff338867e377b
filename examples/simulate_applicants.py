"""Prints made-up applicants for the credit audit of docs/credit.md. They are no real people.

Their `label` is drawn from a made-up rule, and their `sex` is no input of the model.
"""

import math
import random
from typing import Any

ROWS = 1000


def applicant(source: random.Random) -> dict[str, Any]:
    def pick(**chances: float) -> str:
        return source.choices(list(chances), list(chances.values()))[0].replace("_", "-")

    def amount(median: float, spread: float, least: int, greatest: int) -> int:
        return max(least, min(greatest, round(median * source.lognormvariate(0, spread))))

    age = amount(36, 0.3, 18, 68)
    home = pick(owner=47, rent=22, parents=18, other=7, private=6)
    income = amount(70 + 1.5 * age, 0.45, 10, 500)
    price = amount(1400, 0.4, 200, 5000)
    return {
        "seniority": min(amount(5, 1, 0, 48), age - 18),
        "home": home,
        "time": source.choice([12, 24, 36, 36, 48, 48, 60, 60, 60]),
        "age": age,
        "marital": pick(married=73, single=22, separated=3, widow=1, divorced=1),
        "records": pick(no=83, yes=17),
        "job": pick(fixed=63, freelance=23, part_time=10, other=4),
        "expenses": amount(52, 0.3, 35, 180),
        "income": "" if source.random() < 0.05 else income,
        "assets": amount(5000, 0.7, 0, 30000) if home == "owner" or source.random() < 0.25 else 0,
        "debt": amount(1200, 0.7, 0, 5000) if source.random() < 0.18 else 0,
        "amount": max(100, round(price * source.uniform(0.4, 1))),
        "price": price,
    }


def sex_and_outcome(row: dict[str, Any], source: random.Random) -> dict[str, str]:
    """Income and part-time work stand in for sex here, so that an audit has something to find."""
    is_part_time = row["job"] == "part-time"
    is_female = source.random() < (0.8 if is_part_time else 0.6 if (row["income"] or 0) < 110 else 0.25)
    risk = 1.7 * (row["records"] == "yes") + 1.4 * is_part_time - 0.8 * (row["home"] == "owner")
    risk += row["amount"] / 900 - (row["income"] or 60) / 110 - row["seniority"] / 12 - 1
    defaults = source.random() < 1 / (1 + math.exp(-risk))
    return {"sex": "female" if is_female else "male", "label": "decline" if defaults else "approve"}


def main() -> None:
    source = random.Random(0)
    applicants = [applicant(source) for _ in range(ROWS)]
    rows = [{"id": f"S{k:04}", **row, **sex_and_outcome(row, source)} for k, row in enumerate(applicants)]
    print(",".join(rows[0]))
    for row in rows:
        print(",".join(map(str, row.values())))


if __name__ == "__main__":
    main()
