#include "cli/program.hpp"

using program::Folder;
using program::Json;
using program::near;

TEST_CASE("a counterfactual flips as the table prints it") {
  const Folder folder;
  const std::string command = "counterfactual sum.json --instance=0.1,0.1234561 --fix b";
  const Json found = folder.json(command)["counterfactuals"][0];
  CHECK(found["distance"] == near(0.7765439, 1e-5));
  CHECK(found["changes"] == 1);
  const std::string printed = found["point"][0].dump();
  CHECK(printed.size() <= 9);
  CHECK_THAT(folder.text(command), Catch::Contains(printed + "\n"));
  CHECK(folder.json("predict sum.json --instance=" + printed + ",0.1234561")["label"] == "yes");
}

TEST_CASE("a step too small for its digits to matter is told in words") {
  const std::string text = Folder().text("nearest sum.json --instance=0.5,0.50000001 --fix b");
  CHECK_THAT(text, Catch::Contains("lowering a by a hair") && Catch::Contains("just under 0.5"));
}

TEST_CASE("counterfactual takes its options") {
  const Folder folder;
  folder.write("t.csv", "a,b\n0.4,0.2\n0.1,1\n");
  const auto run = [&](const std::string& options) {
    return folder.json("counterfactual sum.json --data t.csv --rows 0 " + options);
  };
  CHECK(run("--fix a,b")["status"] == "none");
  CHECK(run("--count 3")["counterfactuals"].size() == 3);
  CHECK(run("--trade-off")["counterfactuals"][0]["distance"] == near(0.4, 1e-5));
  CHECK(run("--least-confidence 0.6")["counterfactuals"][0]["confidence"] == near(0.6, 1e-5));
  CHECK(run("--near-background 0.1")["counterfactuals"][0]["point"][1] == near(0.9, 1e-5));
  folder.refuses("counterfactual sum.json --instance=0,0 --near-background 0.1", {"--background"});
}

TEST_CASE("an anchor is printed as a rule that is rounded inwards") {
  const Folder folder;
  const Json answer = folder.json("anchor both.json --instance=0.75,0.75");
  CHECK(answer["coverage"] == near(0.25, 1e-6));
  CHECK(answer["rule"] == Json{"0.5001 <= a <= 1", "0.5001 <= b <= 1"});
  CHECK(folder.json("anchor both.json --instance=0.75,0.75 --precision 0.5")["coverage"] == near(0.48, 0.02));
  folder.refuses("anchor both.json --instance=0.75,0.75 --precision 0", {"precision"});
}

TEST_CASE("SHAP of a linear score is the step from the background, which may be one row") {
  const Folder folder;
  folder.write("base.csv", "a,b\n0.25,0.5\n");
  const Json answer = folder.json("shap unnamed.json --instance=1,0.25 --background base.csv --output score");
  CHECK(answer["values"][0] == near(0.75));
  CHECK(answer["values"][1] == near(-0.25));
  CHECK(answer["base"] == near(-0.25));
  CHECK(folder.json("shap sum.json --instance=1,0.25 --background base.csv --threshold 0.9")["of_class"] ==
        0);
  folder.refuses("shap sum.json --instance=1,0.25", {"--background"});
}

TEST_CASE("LIME repeats for one seed") {
  const Folder folder;
  const std::string command = "lime sum.json --instance=0.5,0.55";
  CHECK(folder.json(command) == folder.json(command));
  CHECK(folder.json(command)["weights"] != folder.json(command + " --seed 1")["weights"]);
  CHECK(folder.json(command + " --output score")["fidelity"] == near(1, 0.01));
}

TEST_CASE("evaluate gives a line for each method, whatever the threads") {
  const Folder folder;
  folder.write("t.csv", "a,b,label\n0.5,0.45,no\n0.5,0.55,no\n0.1,0.1,no\n");
  const std::vector<Json> lines = folder.lines("evaluate sum.json --data t.csv --threads 1");
  REQUIRE(lines.size() == 3);
  CHECK(lines[0]["method"] == "explore");
  CHECK(lines[0]["fidelity"] == 1);
  CHECK(lines[0]["fidelity_instances"] == 2);
  CHECK(lines[0]["robustness_wrong_instances"] == 1);
  CHECK(lines == folder.lines("evaluate sum.json --data t.csv --threads 2"));
}

TEST_CASE("explain says where the methods disagree") {
  const Folder folder;
  // Only a can reach the boundary soon, but only b differs from the background.
  folder.write("base.csv", "a,b\n0.55,0.1\n");
  const std::string command = "explain both.json --instance=0.55,0.9 --background base.csv";
  const Json answer = folder.json(command);
  CHECK(answer["leading"]["counterfactual"] == "a");
  CHECK(answer["leading"]["shap"] == "b");
  CHECK(answer["disagree"] == true);
  CHECK(answer["anchor"]["precision"] == 1);
  CHECK_THAT(folder.text(command), Catch::Contains("They disagree"));
  CHECK_FALSE(folder.json(command + " --methods none").contains("anchor"));
  folder.refuses(command + " --methods shapley", {"--methods", "shapley"});
}
