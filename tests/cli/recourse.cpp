#include "program.hpp"

namespace recourse_program {

using Catch::Contains;
using program::Folder;
using program::Json;
using program::near;

/// "yes" where income is between 15 and 25, or over 55.
void write_dip(const Folder& folder) {
  folder.write("dip.json",
               R"({"classes": ["no", "yes"], "features": [{"name": "income", "min": 0, "max": 100}],
    "layers": [{"weights": [[1], [1], [1]], "bias": [0, -20, -40], "activation": "relu"},
               {"weights": [[1, -2, 2]], "bias": [-15], "activation": "identity"}]})");
}

/// sum.json, where b is one of three sizes.
void write_sizes(const Folder& folder, const std::string& more = "") {
  folder.write("sizes.json", R"({"features": [{"name": "b", "categories": ["small", "middle", "large"],
    "codes": [0, 0.5, 1])" + more +
                                 "}]}");
}

/// The text with single spaces for its line breaks.
std::string unwrapped(const std::string& text) {
  std::istringstream words(text);
  std::string line;
  for (std::string word; words >> word;) line += word + " ";
  return line;
}

TEST_CASE("a plain counterfactual says whether it holds further on") {
  const Folder folder;
  write_dip(folder);
  const Json plain = folder.json("counterfactual dip.json --instance=5")["counterfactuals"][0];
  CHECK(plain["point"][0].get<double>() == near(15, 1e-2));
  CHECK(plain["holds_further"] == false);
  CHECK(!plain.contains("lower"));
  CHECK_THAT(folder.text("counterfactual dip.json --instance=5"), Contains("--or-more"));
  CHECK_THAT(folder.text("explain dip.json --instance=5"), Contains("--or-more"));
  CHECK(folder.json("counterfactual dip.json --instance=5 --within income=:20")["counterfactuals"][0]
                                                                               ["holds_further"] == true);
  CHECK_THAT(folder.text("counterfactual sum.json --instance=0.3,0.3"), !Contains("--or-more"));
}

TEST_CASE("--or-more passes a dip, and its advice can be typed back in") {
  const Folder folder;
  write_dip(folder);
  const Json answer = folder.json("counterfactual dip.json --instance=5 --or-more");
  CHECK(answer["status"] == "exact");
  const Json found = answer["counterfactuals"][0];
  CHECK(found["lower"][0].get<double>() == near(55, 1e-2));
  CHECK(found["upper"][0] == 100);
  const std::string value = found["point"][0].dump();
  CHECK(found["advice"] ==
        "The decision would be yes with an income of " + value + " or more, if nothing else changes.");
  CHECK(folder.json("predict dip.json --instance=" + value)["label"] == "yes");

  CHECK_THAT(unwrapped(folder.text(
                 "counterfactual dip.json --instance=5 --or-more --step income=10 --within income=:90")),
             Contains("an income of 65 or more (up to 90)") && Contains("steps of 10 for income"));
  CHECK(folder.json("counterfactual dip.json --instance=5 --or-more --within income=:50")["status"] ==
        "none");
  CHECK(folder.json("explain dip.json --instance=5 --or-more")["counterfactual"]["counterfactuals"][0] ==
        found);
  CHECK_THAT(folder.text("counterfactual dip.json --instance=5 --or-more --csv"),
             Contains(",holds_further_1,advice_1,lower_1:income,upper_1:income\n"));
}

TEST_CASE("a margin wider than the first piece of the class leads to the second") {
  const Folder folder;
  write_dip(folder);
  const auto point = [&](const std::string& margin) {
    return folder
        .json("counterfactual dip.json --instance=5 --margin " + margin)["counterfactuals"][0]["point"][0]
        .get<double>();
  };
  CHECK(point("4%") == near(19, 1e-2));
  CHECK(point("0.06") == near(61, 1e-2));
}

TEST_CASE("a rule limits counterfactual and nearest, and holds as printed") {
  const Folder folder;
  const std::string question = " sum.json --instance=0.3,0.3 --require 'b <= a - 0.1'";
  CHECK(folder.json("nearest" + question)["distance"].get<double>() == near(std::hypot(0.25, 0.15), 1e-9));
  const Json point = folder.json("counterfactual" + question)["counterfactuals"][0]["point"];
  CHECK(point[0].get<double>() == near(0.55, 1e-4));
  CHECK(point[1].get<double>() <= point[0].get<double>() - 0.1 + 1e-15);
  CHECK(point[0].get<double>() + point[1].get<double>() > 1);
  CHECK(folder.json("counterfactual" + question + " --require 'a + b <= 0.9'")["status"] == "none");

  const Json on_a_line = folder.json("counterfactual sum.json --instance=0.3,0.3 --require 'a = 3*b'");
  CHECK(on_a_line["status"] == "exact");
  const Json level = on_a_line["counterfactuals"][0]["point"];
  CHECK(level[1].get<double>() == near(0.25, 1e-4));
  CHECK(level[0].get<double>() == near(3 * level[1].get<double>()));
}

TEST_CASE("--levels lists what a category may end up as") {
  const Folder folder;
  write_sizes(folder);
  const std::string question = "counterfactual sum.json --schema sizes.json --instance=0.4,small --fix a";
  CHECK(folder.json(question)["counterfactuals"][0]["point"][1] == "large");
  CHECK(folder.json(question + " --levels b=small,middle")["status"] == "none");
  const auto forced = folder.shell(
      "explore counterfactual sum.json --schema sizes.json --instance=0.4,small --levels b=middle");
  CHECK_THAT(forced.err, Contains("must switch"));
  CHECK_THAT(unwrapped(forced.out), Contains("b changed to middle"));

  write_sizes(folder, R"(, "levels": ["small", "middle"])");
  CHECK(folder.json(question)["status"] == "none");
  CHECK(folder.json(question + " --levels b=small,large")["status"] == "exact");
}

TEST_CASE("a schema's recourse is that of the flags") {
  const Folder folder;
  folder.write("limits.json", R"({"features": [{"name": "a", "step": 0.05}], "require": ["b <= a - 0.1"],
    "or_more": true, "margin": 0.01})");
  const std::string question = "counterfactual sum.json --instance=0.3,0.3 ";
  CHECK(folder.text(question + "--schema limits.json --json") ==
        folder.text(question + "--step a=0.05 --require 'b <= a - 0.1' --or-more --margin 1% --json"));
  CHECK(folder.text(question + "--schema limits.json --step a=0 --margin 0 --json") ==
        folder.text(question + "--require 'b <= a - 0.1' --or-more --json"));
}

TEST_CASE("what is wrong with an option of recourse is named") {
  const Folder folder;
  write_sizes(folder);
  const std::string question = "counterfactual sum.json --instance=0.3,0.3 ";
  folder.refuses(question + "--step c=1", {"--step", "\"c\""});
  folder.refuses(question + "--step a=1,000", {"--step", "1000"});
  folder.refuses(question + "--require 'a <= b - 10%'", {"--require", "percentage"});
  folder.refuses(question + "--step a=-1", {"--step", "-1"});
  folder.refuses(question + "--margin 2", {"--margin", "2"});
  folder.refuses(question + "--levels a=x", {"--levels", "no category"});
  folder.refuses(question + "--require 'a <= c'", {"--require", "a <= c", "no feature \"c\""});
  folder.refuses(question + "--require 'a * b <= 1'", {"a * b <= 1", "not linear"});
  folder.refuses(question + "--require 'a is small'", {"a is small", "expected"});
  folder.refuses(question + "--require 'a + b >= 3'", {"a + b >= 3", "cannot be met"});
  folder.refuses(question + "--require 'a >= 0.6' --within a=0:0.5", {"a >= 0.6", "cannot be met"});
  folder.refuses(question + "--require 'a <= b' --require 'a >= b + 0.1'",
                 {"a <= b", "a >= b + 0.1", "together"});
  const std::string sized = "nearest sum.json --schema sizes.json --instance=0.4,small ";
  folder.refuses(sized + "--levels b=huge", {"\"huge\"", "small, middle and large"});
  folder.refuses(sized + "--step b=1", {"\"b\"", "category"});
  folder.refuses(sized + "--require 'b <= a'", {"b <= a", "category"});
  write_sizes(folder, R"(, "levels": ["huge"])");
  folder.refuses(sized, {"sizes.json", "huge"});
  CHECK_THAT(folder.shell("explore " + question + "--step a=50").err, Contains("cannot move"));
}

TEST_CASE("a step that lands on a threshold, and leaves it in float32, gives way to the next") {
  const Folder folder;
  // yes where a <= 3.4 and b > 1. In float32, 3.4 is a little more.
  folder.write(
      "edge.json",
      R"({"version": 2, "features": [{"name": "a", "min": 0, "max": 4}, {"name": "b", "min": 0, "max": 4}],
    "classes": ["no", "yes"], "trees": [{"left": [1, 3, 0, 0, 0], "right": [2, 4, 0, 0, 0], "feature": [0, 1],
    "threshold": [3.4, 1], "missing_left": [false, false], "scores": [[1, 0], [1, 0], [0, 1]]}]})");
  const Json found = folder.json("counterfactual edge.json --instance=3.8,0 --step a=0.2");
  REQUIRE(found["counterfactuals"].size() == 1);
  CHECK(found["counterfactuals"][0]["point"][0] == 3.2);
  CHECK(found["counterfactuals"][0]["point"][1] == near(1, 1e-3));
}

}  // namespace recourse_program
