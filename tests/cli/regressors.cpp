// Regressors in the program.

#include "program.hpp"

using namespace program;

namespace {

/// price.json is 100 a + 50 b + 20 on the unit square, and lone.json the same without saying what it is.
struct Prices : Folder {
  Prices() {
    const std::string model =
        R"("features": [{"name": "a", "min": 0, "max": 1}, {"name": "b", "min": 0, "max": 1}],
        "layers": [{"weights": [[100, 50]], "bias": [20], "activation": "identity"}]})";
    write("price.json", R"({"version": 3, "link": "value", )" + model);
    write("lone.json", "{" + model);
    write("rows.csv", "a,b,price,theirs\n0.5,0.5,101,95\n0.9,0.1,80,116\n0.1,0.9,NA,75.0\n");
  }
};

const std::string rows = " --data rows.csv --columns a,b";

}  // namespace

TEST_CASE("a regressor gives its value, and no class") {
  const Prices folder;
  const Json answer = folder.json("predict price.json --instance=0.5,0.5");
  CHECK(answer["value"] == 95);
  CHECK_FALSE(answer.contains("class"));
  CHECK_FALSE(answer.contains("confidence"));
  CHECK(folder.json("predict lone.json --instance=0.5,0.5 --regressor")["value"] == 95);
  CHECK(folder.json("inspect price.json")["regressor"] == true);
  CHECK_THAT(folder.text("shap price.json --rows 0" + rows), Catch::Contains("move the value from 95"));

  const std::vector<Json> checked = folder.lines("predict price.json --check-against theirs" + rows);
  CHECK(checked[0]["agrees"] == true);
  CHECK(checked[1]["agrees"] == false);

  for (const std::string command : {"nearest", "explain", "probabilities", "anchor", "regions", "evaluate"})
    folder.refuses(command + " price.json --instance=0.5,0.5", {"regressor", "--cuts"});
  folder.refuses("predict price.json --instance=0,0 --threshold 0.2", {"--threshold", "--cuts"});
  folder.refuses("predict price.json --instance=0,0 --threshold 150", {"--threshold", "--cuts"});
  folder.refuses("predict fetal.json --instance=135,0,58,53,1 --regressor", {"classifier"});
}

TEST_CASE("a regressor is written as one") {
  const Prices folder;
  folder.write("sparse.json", R"({"version": 3, "inputs": 2, "sparse_layers":
    [{"reads": [[0, 1]], "weights": [[100, 50]], "bias": [20], "activation": "identity"}]})");
  for (const std::string model : {"lone.json", "sparse.json"}) {
    folder.write("again.json", folder.text("inspect " + model + " --regressor --write-model -"));
    CHECK(folder.json("predict again.json --instance=0.5,0.5")["value"] == 95);
  }
}

TEST_CASE("cuts make bands into classes, and say that a lone output is a value") {
  const Prices folder;
  for (const std::string model : {"price.json", "lone.json"}) {
    const std::string banded = model + " --cuts 90,100 --classes low,fair,high";
    const Json nearest = folder.json("nearest " + banded + " --instance=0.52,0.5");
    CHECK(nearest["label"] == "fair");
    CHECK(nearest["to_label"] == "high");
    CHECK(nearest["distance"].get<double>() == near(3 / std::hypot(100, 50)));

    const std::vector<Json> labelled = folder.lines("predict " + banded + " --label price" + rows);
    CHECK(labelled[0]["true_label"] == "high");
    CHECK(labelled[1]["true_label"] == "low");
    CHECK(labelled[2]["true_label"].is_null());

    const Json all = folder.json("explain " + banded + " --rows 1 --report report.html" + rows);
    CHECK(all["counterfactual"]["counterfactuals"][0]["value"].get<double>() == near(100, 0.01));
    CHECK(all["shap"]["values"][0].get<double>() == near(100 * (0.9 - 0.5)));
    CHECK(all["lime"]["fidelity"].get<double>() > 0.99);
  }
  // A classifier's cuts are in its confidence: the sigmoid of a + b - 1 is 0.62 here.
  CHECK(folder.json("predict sum.json --instance=1,0.5 --cuts 0.3,0.6,0.7")["class"] == 2);
}

TEST_CASE("range gives both ends, at points that predict confirms") {
  const Prices folder;
  const Json range = folder.json("range price.json --instance=0.5,0.95");
  CHECK(range["status"] == "exact");
  CHECK(range["least"].get<double>() == near(102.5));
  CHECK(range["greatest"].get<double>() == near(130));
  CHECK(range["greatest_point"][1] == 1);
  CHECK_THAT(folder.text("range price.json --instance=0.5,0.95"), Catch::Contains("102.5 to 130"));

  const Json confidence = folder.json("range sum.json --instance=0.2,0.2 --features a");
  CHECK(confidence["greatest"].get<double>() == near(1 / (1 + std::exp(-0.7))));
}
