"""The views' data against the fitted model itself, and the live page's server on loopback."""

import http.client
import json
import pickle
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression

import explore


@pytest.fixture(scope="module")
def forest():
    X = np.random.default_rng(0).uniform(size=(200, 6))
    model = RandomForestClassifier(7, max_depth=4, random_state=0).fit(X, X[:, :3].sum(axis=1) > 1.5)
    return model, X, explore.Explainer(model, X).nearest(X[0])


def test_a_plane_and_a_cube_part_the_models_own_classes(forest):
    model, X, found = forest
    plane = found.to_view(view="plane", along=[{0: 1, 1: 1}, {2: 1, 4: -0.5}])
    steps = np.array(plane["directions"]) * plane["ranges"]
    assert len(plane["boundaries"]) > 3
    for piece in plane["boundaries"]:
        start, end = np.array(piece["ends"])
        left = np.array([start[1] - end[1], end[0] - start[0]]) / np.linalg.norm(end - start) * 1e-6
        sides = X[0] + ((start + end) / 2 + [left, -left]) @ steps
        assert model.predict(sides).tolist() == piece["classes"]

    facets = found.to_view(view="cube", plot=[0, 1, 2])["facets"]
    assert len(facets) > 3
    for facet in facets:
        a, b, c, _ = np.array(facet["corners"])
        normal = np.cross(b - a, c - b)
        sides = np.tile(X[0], (2, 1))
        sides[:, :3] = (a + c) / 2 + np.outer([-1e-6, 1e-6], normal / np.linalg.norm(normal))
        assert model.predict(sides).tolist() == facet["classes"]


def test_a_curve_is_the_models_own_confidence(pipeline, explainer, X_test):
    found = explainer.nearest(X_test[:1])
    for feature, key in (("age", "at"), ("job", "categories")):
        curve = found.to_view(view="curve", plot=feature)
        rows = X_test.iloc[[0] * len(curve[key])].assign(**{feature: curve[key]})
        np.testing.assert_allclose(curve["confidence"], pipeline.predict_proba(rows), atol=1e-9)


@pytest.mark.parametrize("shape", [(3, 2, 2), (2, 2, 3)])
def test_an_image_has_its_channels_last_also_after_a_pickle(shape):
    X = np.random.default_rng(0).uniform(size=(40, 12))
    explainer = explore.Explainer(LogisticRegression().fit(X, X[:, 5] > 0.5), X, image=shape)
    found = pickle.loads(pickle.dumps(explainer)).shap(X[0])
    image = np.moveaxis(X[0].reshape(shape), shape.index(3), -1)
    np.testing.assert_array_equal(found.to_view(view="image")["image"], image)
    assert "and 7 more" in found.to_text()


def exchange(server, method="POST", name="ask", body=None, **headers):
    address = urlsplit(server.address)
    connection = http.client.HTTPConnection("127.0.0.1", address.port)
    headers = {key.replace("_", "-"): value for key, value in headers.items()}
    connection.request(method, name if name.startswith("/") else address.path + name, body, headers)
    reply = connection.getresponse()
    text = reply.read().decode()
    connection.close()
    return reply.status, text


def test_the_server_answers_as_the_explainer_does(explainer, X_test):
    with explainer.serve(X_test, fix="age") as server:
        question = {"channel": "a", "serial": 1, "row": 3}
        question |= json.loads(exchange(server, body=json.dumps(question | {"ask": "instance"}))[1])
        reply = json.loads(
            exchange(server, body=json.dumps(question | {"ask": "row", "measure": "nearest"}))[1]
        )
        assert server.address in server._repr_html_()
    assert (
        reply["row"]["distance"] == explainer.nearest(X_test, rows=3, fix="age").to_records()[0]["distance"]
    )
    with pytest.raises(ConnectionRefusedError):
        exchange(server)


def test_the_servers_guards(explainer):
    with explainer.serve() as server:
        port = urlsplit(server.address).port
        assert exchange(server, "GET", "/")[0] == 403
        assert exchange(server, "GET", "", Host=f"other.test:{port}")[0] == 403
        assert exchange(server, Origin="http://other.test")[0] == 403
        assert exchange(server, "GET", "../pyproject.toml")[0] == 404
        assert exchange(server, "PUT")[0] == 405
        assert exchange(server, Content_Length="1048577")[0] == 413
        assert exchange(server, Content_Length="-1")[0] == 411
        assert exchange(server, Transfer_Encoding="chunked")[0] == 411
        assert exchange(server, body=b"\xff")[0] == 400
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", port))
        with pytest.raises(explore.Error, match="cannot listen"):
            explainer.serve(port=port)
        status, page = exchange(server, "GET", "")
        assert status == 200 and '"rowCount"' in page


def test_a_request_that_trickles_in_is_cut_off(explainer, monkeypatch):
    monkeypatch.setattr("explore._server.Handler.patience", 0.2)
    with (
        explainer.serve() as server,
        socket.create_connection(("127.0.0.1", urlsplit(server.address).port)) as trickle,
        pytest.raises(ConnectionError),
    ):
        for _ in range(3000):
            trickle.sendall(b"G")
            time.sleep(0.02)


def test_what_cannot_be_served(pipeline, explainer, training):
    with pytest.raises(explore.Error, match="no feature"):
        explainer.serve(fix="height")
    with pytest.raises(explore.Error, match="black box"):
        explore.Explainer(pipeline, training[0], black_box=True).serve()


def test_python_ends_in_good_order_with_a_server_up():
    model = Path(__file__).parents[2] / "examples" / "models" / "fetal.json"
    script = f"import explore; explore.Explainer({str(model)!r}).serve([135, 0, 58, 53, 1])"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
