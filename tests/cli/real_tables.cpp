// Kinds, missing values, limits and checks, as the program's users state them.

#include "cli/program.hpp"

using program::Folder;
using program::Json;
using program::near;

namespace {

std::string warnings(const Folder& folder, const std::string& arguments) {
  const program::Outcome outcome = folder.shell("explore " + arguments);
  CAPTURE(arguments, outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome.err;
}

/// XGBoost's file of one split: class 1 where n reaches `cut`, and by default where n is missing. `type` is
/// that of both features.
void write_stump(const Folder& folder, const std::string& type, const std::string& cut = "3",
                 bool missing_is_low = false) {
  folder.write("stump.json", R"({"learner": {"feature_names": ["n", "flag"], "feature_types": [")" + type +
                                 R"(", ")" + type + R"("],
    "learner_model_param": {"base_score": "5E-1", "num_class": "0", "num_feature": "2"},
    "objective": {"name": "binary:logistic"},
    "gradient_booster": {"name": "gbtree", "model": {"tree_info": [0], "trees": [
      {"tree_param": {"num_nodes": "3", "size_leaf_vector": "1"},
       "left_children": [1, -1, -1], "right_children": [2, -1, -1], "split_indices": [0, 0, 0],
       "split_conditions": [)" + cut +
                                 R"(, -1, 1], "default_left": [)" + (missing_is_low ? "1" : "0") +
                                 R"(, 0, 0], "split_type": [0, 0, 0]}]}}}})");
}

/// n runs from 0 to 10, and the flag is 1 in every other row.
std::string counts(int rows) {
  std::string text = "n,flag\n";
  for (int r = 0; r < rows; ++r) text += std::to_string(r % 11) + "," + std::to_string(r % 2) + "\n";
  return text;
}

Json kinds(const Folder& folder, const std::string& options) {
  const Json features = folder.json("inspect stump.json " + options)["features"];
  return {features[0]["kind"], features[1]["kind"]};
}

/// The score is the category's position.
void write_colours(const Folder& folder) {
  folder.write("colours.json", R"({"features": [{"name": "c", "kind": "category", "accepts_missing": true,
      "categories": ["blue", "blue ", "NA", "Red"]}],
    "encoding": [{"feature": 0, "by_category": [0, 1, 2, 3, 4], "if_missing": 9}],
    "layers": [{"weights": [[1]], "bias": [0], "activation": "identity"}]})");
}

Json scores(const Folder& folder, const std::string& arguments) {
  Json all = Json::array();
  for (const Json& line : folder.lines("predict " + arguments)) all.push_back(line["scores"][1]);
  return all;
}

}  // namespace

TEST_CASE("a feature is an integer by an option, the schema, the model or its data, in that order") {
  const Folder folder;
  const Json both{"integer", "integer"};
  const Json flag_only{"number", "integer"};
  const Json neither{"number", "number"};
  folder.write("t.csv", counts(30));
  folder.write("few.csv", counts(29));
  folder.write("schema.json", R"({"features": [{"name": "flag", "kind": "number"}]})");
  folder.write("ranges.json",
               R"({"features": [{"name": "n", "min": 0, "max": 10}, {"name": "flag", "min": 0, "max": 1}]})");
  write_stump(folder, "float");
  CHECK(kinds(folder, "--data t.csv") == flag_only);
  CHECK(kinds(folder, "--data t.csv --schema ranges.json") == flag_only);
  CHECK(kinds(folder, "--data few.csv") == neither);
  CHECK(kinds(folder, "--data t.csv --schema schema.json") == neither);
  CHECK(kinds(folder, "--data few.csv --integer auto") == both);
  CHECK(kinds(folder, "--data t.csv --integer auto --continuous n") == flag_only);
  CHECK(kinds(folder, "--data t.csv --continuous all") == neither);
  CHECK(Json::parse(folder.text("inspect stump.json --data t.csv --write-schema -"))["features"][0]["kind"] ==
        "integer");
  CHECK_THAT(warnings(folder, "nearest stump.json --data t.csv --rows 0"),
             Catch::Contains("n holds only whole") && Catch::Contains("--integer auto"));
  CHECK(warnings(folder, "nearest stump.json --data t.csv --rows 0 --integer auto").empty());
  folder.refuses("inspect stump.json --integer n --continuous n", {"both name"});
  folder.refuses("nearest sum.json --instance=0,0 --integer auto", {"--background"});

  write_stump(folder, "int");
  CHECK(kinds(folder, "--data few.csv") == both);
  CHECK(kinds(folder, "--data t.csv --continuous all --integer flag") == flag_only);
  CHECK_THAT(warnings(folder, "nearest stump.json --background t.csv --instance=2.5,0"),
             Catch::Contains("n is 2.5"));
}

TEST_CASE("a value on a split keeps its class as an integer, and --continuous all takes it for a number") {
  const Folder folder;
  write_stump(folder, "int");
  folder.write("t.csv", counts(30));
  const std::string row = " stump.json --data t.csv --rows 3";
  CHECK(folder.json("probabilities" + row)["probabilities"][1] == near(2.0 / 3));
  CHECK(folder.json("probabilities" + row + " --continuous all")["probabilities"][1] == near(0.5, 1e-6));
  CHECK(folder.json("counterfactual" + row)["counterfactuals"][0]["point"] == Json{2, 1});
  CHECK(folder.json("anchor" + row)["lower"] == Json{3, 0});
  CHECK_THAT(folder.text("probabilities" + row), Catch::Contains("whole value of flag"));
}

TEST_CASE("a neighbourhood in which nothing varies is pointed out") {
  const Folder folder;
  write_colours(folder);
  CHECK_THAT(warnings(folder, "probabilities colours.json --instance=Red --features c"),
             Catch::Contains("--switch c=0.1"));
  CHECK(warnings(folder, "probabilities colours.json --instance=Red --features c --switch 10%").empty());
  CHECK_THAT(warnings(folder, "nearest colours.json --instance=Red --features c"),
             Catch::Contains("counterfactual"));
  CHECK_THAT(warnings(folder, "probabilities sum.json --instance=0,0 --relative 2%"),
             Catch::Contains("nothing varies"));
  CHECK(folder.json("probabilities sum.json --instance=0,0.5 --relative 2%")["varied"] == Json{"b"});
}

TEST_CASE("a stated limit outranks an inferred range, and every proof names its limits") {
  const Folder folder;
  folder.write("t.csv", "a,b\n0.1,0.1\n0.5,0.4\n");
  const std::string ask = "counterfactual unnamed.json --data t.csv --rows 0 --features a";
  CHECK(folder.json(ask)["limits"] == Json::parse(R"({"lower": [0.1, 0.1], "upper": [0.5, 0.1]})"));
  CHECK_THAT(folder.text(ask), Catch::Contains("proven for a from 0.1 to 0.5, with b held."));
  const Json wider = folder.json(ask + " --within a=0:2")["counterfactuals"][0];
  CHECK(wider["point"][0] == near(0.9, 1e-4));
  CHECK(wider["distance"] == near(2, 1e-3));
  CHECK(folder.json(ask + " --within a=0:2 --only-down a")["status"] == "none");
  CHECK_THAT(warnings(folder, "nearest sum.json --instance=0,0 --within a=0:2"),
             Catch::Contains("beyond the range of a"));
  // b runs from 0 to 0.8, of which the part above 0.5 is class 1, though the data ends at 0.4.
  CHECK(folder.json(
            "probabilities unnamed.json --data t.csv --rows 1 --relative a=0,b=100%")["probabilities"][1] ==
        near(3.0 / 8));
}

TEST_CASE("a category that is spelled exactly comes first, and a looser match gets a warning") {
  const Folder folder;
  write_colours(folder);
  folder.write("exact.csv", "c,x\nblue,1\nblue ,1\n\"blue \",1\nNA,1\n,1\nNaN,1\n");
  CHECK(scores(folder, "colours.json --data exact.csv") == Json{0, 1, 1, 2, 9, 9});
  CHECK(warnings(folder, "predict colours.json --data exact.csv").empty());
  CHECK(scores(folder, "colours.json '--instance=blue '") == Json::array({1}));
  folder.write("loose.csv", "c\nRed\nred\nRED\n");
  CHECK(scores(folder, "colours.json --data loose.csv") == Json{3, 3, 3});
  CHECK_THAT(warnings(folder, "predict colours.json --data loose.csv"),
             Catch::Contains("line 3") && !Catch::Contains("line 4"));
}

TEST_CASE("an empty cell is missing, and neither a blank nor None") {
  const Folder folder;
  const auto write_model = [&](const std::string& if_missing) {
    folder.write("m.json", R"({"features": [{"name": "c", "kind": "category", "accepts_missing": true,
        "categories": [" ", "None"]}],
      "encoding": [{"feature": 0, "by_category": [0, 1, 2], "if_missing": )" +
                               if_missing + R"(}],
      "layers": [{"weights": [[1]], "bias": [0], "activation": "identity"}]})");
  };
  folder.write("t.csv", "c,x\n ,1\n,1\nNone,1\n");
  write_model("9");
  CHECK(scores(folder, "m.json --data t.csv") == Json{0, 9, 1});
  CHECK_THAT(warnings(folder, "predict m.json --data t.csv"),
             Catch::Contains("line 3") && Catch::Contains("write None"));
  write_model("1");
  CHECK(warnings(folder, "predict m.json --data t.csv").empty());
}

TEST_CASE("a line with no values is a row where that is certain, and otherwise is named") {
  const Folder folder;
  write_colours(folder);
  folder.write("pandas.csv", "c\nblue\n\"\"\nRed\n\n");
  CHECK(scores(folder, "colours.json --data pandas.csv") == Json{0, 9, 3});
  CHECK(warnings(folder, "predict colours.json --data pandas.csv").empty());
  folder.write("blank.csv", "c\nblue\n\nRed\n");
  CHECK_THAT(warnings(folder, "predict colours.json --data blank.csv"), Catch::Contains("line 3"));
  folder.write("commas.csv", "a,b\n,\n1,1\n\n,\n,\n");
  CHECK_THAT(warnings(folder, "predict sum.json --data commas.csv"),
             Catch::Contains("line 2:") && Catch::Contains("line 5 to line 6"));
  folder.write("labels.csv", "a,b,y\n0,0,no\n0,0,perhaps\n");
  CHECK_THAT(warnings(folder, "predict sum.json --data labels.csv"),
             Catch::Contains("line 3") && Catch::Contains("perhaps"));
}

TEST_CASE("--missing names texts and numbers, which no range holds and no search proposes") {
  const Folder folder;
  write_stump(folder, "int");
  folder.write("t.csv", "n,flag\n1,1\n?,1\n-999.0,1\n0,1\n-1,1\n5,2\n");
  folder.refuses("predict stump.json --data t.csv", {"line 3", "--missing"});
  const std::string options = " stump.json --data t.csv --missing '?,-999,0'";
  CHECK(scores(folder, options) == Json{-1, 1, 1, 1, -1, 1});
  CHECK(folder.json("inspect" + options)["features"][0]["min"] == -1);
  // From 1, the nearest value of class 1 would be 0.
  CHECK(folder.json("counterfactual" + options + " --rows 0")["counterfactuals"][0]["point"] == Json{3, 1});
  CHECK(folder.json("probabilities" + options + " --rows 0 --radius 0.2")["probabilities"][1] ==
        near(1.0 / 3));
  CHECK(folder.json("anchor" + options + " --rows 0")["lower"][0] == 1);
}

TEST_CASE("a one-hot group switches, also to its baseline and where zeros are missing") {
  const Folder folder;
  write_stump(folder, "int", "0.5", true);
  folder.write("t.csv", "n,flag\n1,0\n0,1\n0,0\n");
  const std::string sparse = GENERATE("", " --missing 0 --box=0:1,0:1");
  const std::string row = " stump.json --data t.csv --rows 0 --one-hot n,flag" + sparse;
  const Json found = folder.json("counterfactual" + row)["counterfactuals"][0];
  CHECK(Json{found["point"], found["changes"]} == Json::parse("[[0, 0], 1]"));
  CHECK(folder.json("nearest" + row)["featurewise"][0]["categories"].size() == 2);
  CHECK(folder.json("shap" + row + " --output score")["values"][0] == near(4.0 / 3));
}

TEST_CASE("a group's baseline comes from the background also where the ranges are stated") {
  const Folder folder;
  folder.write("t.csv", "a,b\n1,0\n0,1\n0,0\n");
  folder.write("m.json",
               R"({"features": [{"name": "a", "min": 0, "max": 1}, {"name": "b", "min": 0, "max": 1}],
    "layers": [{"weights": [[1, 1]], "bias": [-0.5], "activation": "identity"}]})");
  CHECK(folder.json("nearest m.json --data t.csv --rows 0 --one-hot a,b")["point"] == Json{0, 0});
  CHECK_THAT(folder.text("nearest m.json --instance=1,0 --one-hot a,b"),
             Catch::Contains("one of a and b set"));
}

TEST_CASE("options that do not suit a column's values are pointed out") {
  const Folder folder;
  write_stump(folder, "int");
  folder.write("t.csv", counts(40));
  const std::string ask = "nearest stump.json --data t.csv --rows 1 ";
  CHECK_THAT(warnings(folder, ask + "--one-hot n,flag"), Catch::Contains("names n, for which"));
  CHECK_THAT(warnings(folder, ask + "--within n=4.2:4.8"), Catch::Contains("no whole value of n"));
  CHECK_THAT(warnings(folder, ask + "--missing 0"),
             Catch::Contains("the missing 0 in flag") && !Catch::Contains("zero width"));
}

TEST_CASE("a relative error gives a flag no third value") {
  const Folder folder;
  write_stump(folder, "int", "1");
  folder.write("t.csv", counts(40));
  const std::string ask = "probabilities stump.json --data t.csv --columns flag,n --rows 1 --relative 100%";
  CHECK(folder.json(ask)["probabilities"][1] == near(0.5));
}

TEST_CASE("a row that the model cannot take spoils no other") {
  const Folder folder;
  folder.write("t.csv", "a,b\n0,0\n1,1\ninf,7\n0.5,0.5\n9,\n");
  const std::string ask = "nearest unnamed.json --data t.csv --norm l1 --rows ";
  CHECK(folder.json(ask + "0")["distance"] == near(1));
  CHECK_THAT(warnings(folder, ask + "0"), Catch::Contains("2 rows") && Catch::Contains("line 4"));
  folder.refuses(ask + "2", {"line 4", "not finite"});
}

TEST_CASE("a file without a header has numbered columns") {
  const Folder folder;
  const std::string form = GENERATE("0.5,1,yes\n2,3,no\n", "0,5;1;yes\r\n2;3;no\r\n", "0.5 1 yes\n2 3 no\n");
  folder.write("t.csv", form);
  const std::vector<Json> lines = folder.lines("predict sum.json --data t.csv --no-header");
  REQUIRE(lines.size() == 2);
  CHECK(Json{lines[0]["instance"], lines[0]["features"], lines[1]["true_label"]} ==
        Json::parse(R"([[0.5, 1], ["a", "b"], "no"])"));
  const Json picked = folder.lines("predict sum.json --data t.csv --no-header --columns 2,1 --id 3")[0];
  CHECK(Json{picked["instance"], picked["id"], picked.contains("true_label")} ==
        Json::parse(R"([[1, 0.5], "yes", false])"));
  folder.refuses("predict sum.json --data t.csv", {"--no-header"});
  folder.write("named.csv", "a,b\n1,2\n");
  folder.refuses("predict sum.json --data named.csv --no-header", {"line 1", "leave out --no-header"});
}

TEST_CASE("columns and features answer to the names that they had before the export") {
  const Folder folder;
  folder.write(
      "schema.json",
      R"({"features": [{"name": "age__years_", "min": 0, "max": 1}, {"name": "_2nd_debt__", "min": 0, "max": 1}]})");
  folder.write("t.csv", "2nd debt €,who,age (years)\n0.25,=x,0.5\n");
  const std::string ask =
      "nearest unnamed.json --schema schema.json --data t.csv --fix 'age (years)' --id who";
  CHECK(folder.json(ask)["point"] == Json{0.5, 0.5});
  CHECK_THAT(folder.text(ask + " --csv"), Catch::Contains(",id\n") && Catch::EndsWith(",'=x\n"));
}

TEST_CASE("--check-against names the rows that differ from the user's own answers") {
  const Folder folder;
  // The confidence in "yes" is 1 / (1 + exp(1 - a - b)): 0.268941, 0.731059 and 0.5.
  folder.write(
      "t.csv",
      "a,b,own,p,q,brief\n0,0,no,0.268941,0.731059,0.27\n1,1,no,0.7305,0.2695,0.73\n0.5,0.5,,0.5,0.5,0.5\n");
  const auto agrees = [&](const std::string& columns) {
    Json all = Json::array();
    for (const Json& line : folder.lines("predict sum.json --data t.csv --check-against " + columns))
      all.push_back(line["agrees"]);
    return all;
  };
  CHECK(agrees("own") == Json{true, false, nullptr});
  CHECK(agrees("p") == Json{true, false, true});
  CHECK(agrees("q,p") == Json{true, false, true});
  CHECK(agrees("brief") == Json{true, true, true});
  CHECK_THAT(warnings(folder, "predict sum.json --data t.csv --check-against p"),
             Catch::Contains("1 of 3 rows: 1.") && Catch::Contains("0.731059 here, but 0.7305"));
  CHECK(warnings(folder, "predict sum.json --data t.csv --check-against brief").empty());
  CHECK_THAT(warnings(folder, "predict sum.json --data t.csv --rows 0 --check-against q"),
             Catch::Contains("in the first class"));
  CHECK_THAT(warnings(folder, "predict sum.json --data t.csv --rows 2 --check-against own"),
             Catch::Contains("nothing was compared"));
  folder.write("bad.csv", "a,b,p\n0,0,73\n");
  folder.refuses("predict sum.json --data bad.csv --check-against p", {"line 2", "73", "no confidence"});
}

TEST_CASE("a booster of two classes is not taken for a regressor") {
  const Folder folder;
  write_stump(folder, "float");
  folder.refuses("predict stump.json --instance=1,0 --regressor", {"--regressor", "is a classifier"});
}
