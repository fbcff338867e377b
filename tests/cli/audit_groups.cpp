#include "audit_folder.hpp"

using namespace program;
using Catch::Contains;

TEST_CASE("recourse that may change a group's feature gets a warning") {
  const AuditFolder folder(20);
  const std::string question =
      "explore audit lender.json --data people.csv --group sex,region --favourable yes";
  CHECK_THAT(folder.shell(question).err, Contains("recourse may advise a change of sex, by"));
  CHECK_THAT(folder.shell(question + " --fix sex").err, !Contains("recourse may advise"));
}

TEST_CASE("a group's column is not taken for the labels, or for an input") {
  const AuditFolder folder(1);
  folder.write("t.csv", "a,b,race\n0.25,0.5,x\n0.75,0.5,X\n0,1,y\n");
  for (const std::string model : {"sum.json", "unnamed.json"}) {
    const Outcome outcome = folder.shell("explore audit " + model + " --data t.csv --group race --json");
    CHECK(Json::parse(outcome.out)["errors"].is_null());
    CHECK(Json::parse(outcome.out)["class_counts"] == Json{2, 1});
    CHECK_THAT(outcome.err, Contains(R"(race has both "x" and "X")") && !Contains("true class"));
  }
}

TEST_CASE("an input of the model does not pass for none under another name") {
  const AuditFolder folder(1);
  folder.write("t.csv", "first,second\n0.25,0.5\n0.75,0.5\n");
  folder.refuses("audit sum.json --data t.csv --columns first,second --group second",
                 {"the model's feature \"b\""});
  CHECK(folder.json("audit unnamed.json --data t.csv --group first")["verify"].size() == 1);
  folder.write("bare.csv", "0.25,0.5\n0.75,0.5\n");
  folder.refuses("audit sum.json --data bare.csv --no-header --group 1", {"the model's feature \"a\""});
  folder.write("dummies.csv", "sex_f,sex_m,sex\n1,0,f\n0,1,m\n");
  const Outcome outcome = folder.shell("explore audit unnamed.json --data dummies.csv --group sex");
  CHECK_THAT(outcome.err, Contains("sex_f and sex_m may encode it"));
  CHECK_THAT(outcome.out, Contains("sex_f and sex_m may encode it"));
}

TEST_CASE("a small group that is clearly favoured is the reference, and one that may be lucky is not") {
  const AuditFolder folder(1);
  const auto said = [&](int favoured_of_many, int few) {
    std::string text = "a,b,g\n";
    for (int r = 0; r < 100 + few; ++r)
      text += std::string(r < favoured_of_many || r >= 100 ? "0.9,0.9," : "0.1,0.1,") +
              (r < 100 ? "many\n" : "few\n");
    folder.write("t.csv", text);
    (void)folder.text(
        "audit sum.json --data t.csv --group g --favourable yes --methods none --report page.html");
    return folder.page("page.html")["audit"]["lead"][2].get<std::string>();
  };
  CHECK(said(60, 25) == R"(By g: the favoured rate is 60.0% for "many" against 100% for "few".)");
  CHECK(said(0, 25) == R"(By g: the favoured rate is 0% for "many" against 100% for "few".)");
  CHECK(said(60, 1) == R"(By g: no group's favoured rate is clearly below the 60.0% for "many".)");
}

TEST_CASE("the overview says how far a group's flips and its proof reach") {
  const AuditFolder folder(1);
  folder.write("gaps.json", R"({"features": [{"name": "a"}, {"name": "b", "accepts_missing": true}],
    "encoding": [{"feature": 0}, {"feature": 1, "if_missing": 0}],
    "layers": [{"weights": [[1, 1]], "bias": [-1], "activation": "identity"}]})");
  folder.write("t.csv", "a,b\n0.5,0.25\n0.5,0.75\n0.25,\n0.1,0.5\n");
  const auto lead = [&](const std::string& background) {
    folder.write("known.csv", "a,b\n" + background);
    (void)folder.text("audit gaps.json --data t.csv --background known.csv --group b=0.5 --report page.html");
    return folder.page("page.html")["audit"]["lead"].dump();
  };
  CHECK_THAT(lead("0,0\n0.5,0.75\n"), Contains("flips 2 rows (66.7%) of the 3 for which that is known"));
  CHECK_THAT(lead("0,0\n0.25,0.25\n"),
             Contains("In 3 rows (75.0%) a number lies outside") && !Contains("which is proven"));
  CHECK_THAT(lead("0,0.5\n0.5,0.5\n"), Contains("it is not known whether") && !Contains("which is proven"));
  folder.write("t.csv", "a,b\n0.1,0.25\n");
  CHECK_THAT(lead("0,0\n0.25,0.25\n"), Contains("proven within the ranges for b from 0 to 0.25"));
}

TEST_CASE("limits without recourse, and a number with many values, get a warning") {
  const AuditFolder folder(1);
  std::string text = "a,b,tenure\n";
  for (int r = 0; r < 40; ++r) text += "0.25,0.5," + std::to_string(r) + "\n";
  folder.write("t.csv", text);
  CHECK_THAT(folder.shell("explore audit sum.json --data t.csv --fix a --group tenure").err,
             Contains("For recourse, give --favourable") && Contains("tenure has more than 30 values"));
}
