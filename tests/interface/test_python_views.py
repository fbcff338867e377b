"""A program written against the views and `serve`, as released. Add to it, but never edit what it has."""

import pandas as pd
from sklearn.linear_model import LogisticRegression

import explore


def test_views_and_the_live_page(tmp_path):
    X = pd.DataFrame(
        [[0.1, 0.2, 0.3, 0.1], [0.3, 0.1, 0.2, 0.4], [0.9, 0.7, 0.8, 0.6], [0.6, 0.9, 0.7, 0.8]],
        columns=list("abcd"),
    )
    explainer = explore.Explainer(LogisticRegression().fit(X, [0, 0, 1, 1]), X, image=(2, 2))
    found = explainer.explain(X[:1])
    for view in ("slice", "plane", "tour", "cube", "curve", "image"):
        assert found.figure(view=view).svg.startswith("<svg") and isinstance(found.to_view(view=view), dict)
    found.save(tmp_path / "report.html", along=[{"a": 1, "b": -1}, "c"], views=1)
    with explainer.serve(X, port=0, fix="a", radius=0.2, plot=["a", "b"], title="Live") as server:
        assert isinstance(server, explore.Server) and server.address.startswith("http://127.0.0.1:")
    server.stop()
    server.wait()
