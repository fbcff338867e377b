#include "program.hpp"

using namespace program;
using Catch::Contains;

namespace {

/// "yes" where income > 50, or for a man where it is above `for_men`. A missing income is declined.
std::string lender(const std::string& for_men) {
  return R"({"classes": ["no", "yes"], "features": [{"name": "income", "min": 0, "max": 100, "accepts_missing": true},
    {"name": "sex", "kind": "category", "categories": ["f", "m"]}, {"name": "age", "kind": "integer", "min": 18, "max": 70}],
    "encoding": [{"feature": 0, "if_missing": 0}, {"feature": 1, "by_category": [-50, -)" +
         for_men + R"(, 0]}], "layers": [{"weights": [[1, 1]], "bias": [0], "activation": "identity"}]})";
}

struct Lenders : Folder {
  Lenders() {
    write("unfair.json", lender("40"));
    write("fair.json", lender("50"));
    write("people.csv", "income,sex,age\n20,f,30\n45,f,41\n,m,52\n48,m,23\n90,m,64\n");
  }
};

}  // namespace

TEST_CASE("verify gives a real row as the witness, with the size of the violation") {
  const Lenders folder;
  const std::string question = "verify unfair.json --background people.csv --ignores SEX";
  const Json found = folder.json(question);
  CHECK(found["verdict"] == "violated");
  CHECK(found["status"] == "exact");
  CHECK(found["effect"] == near(10));
  CHECK(found["effect_bound"] == near(10));
  CHECK(found["rows"] == 2);
  CHECK(found["row_share"] == near(0.4));
  CHECK(found["failing_rows"] == Json::parse("[1, 3]"));
  CHECK(found["witness"] == Json::parse(R"([[45, "f", 41], [45, "m", 41]])"));
  CHECK(found["witness_labels"] == Json::parse(R"(["no", "yes"])"));
  CHECK(found["rule"] == Json::parse(R"(["40.1 <= income <= 50"])"));
  CHECK(found["rule_rows"] == 2);
  CHECK(folder.json(question + " --background-rows 2-4")["failing_rows"] == Json::parse("[3]"));
  CHECK(folder.text(question + " --threads 1") == folder.text(question + " --threads 3"));
  CHECK_THAT(folder.text(question), Contains("Violated: a change of only sex can alter the class") &&
                                        Contains("5 rows of people.csv, it fails for 2 (40.00%)") &&
                                        Contains("row 1 of people.csv"));
  CHECK_THAT(folder.text(question + " --csv"), Contains("witness:income") && Contains("ignores,violated"));
}

TEST_CASE("the domain has a missing value where the background has one, unless a limit names the feature") {
  const Lenders folder;
  folder.write("rich.json", R"({"features": [{"name": "income", "min": 60, "max": 100}]})");
  const std::string question = "verify unfair.json --always yes ";
  CHECK(folder.json(question + "--schema rich.json")["verdict"] == "proven");
  CHECK(folder.json(question + "--schema rich.json --background people.csv")["witness"] ==
        Json::parse(R"([[null, "m", 52]])"));
  CHECK(folder.json(question + "--background people.csv --within income=45:")["verdict"] == "violated");
  const Json proof = folder.json(question + "--background people.csv --within income=45: --levels sex=m");
  CHECK(proof["verdict"] == "proven");
  CHECK(proof["rows_in_domain"] == 2);
  CHECK_THAT(proof["finding"], Contains("where 45 <= income <= 100 and sex is m"));
}

TEST_CASE("two versions are compared under one decision rule") {
  const Lenders folder;
  const Json found =
      folder.json("verify unfair.json --same-as fair.json --threshold 0.9 --classes declined,approved");
  CHECK(found["witness_labels"] == Json::parse(R"(["approved", "declined"])"));
  CHECK(found["witness"][0][0] > 40 + std::log(9));
  CHECK(found["witness"][0][0] <= 50 + std::log(9));
  CHECK(folder.json("verify unfair.json --same-as fair.json --levels sex=f")["verdict"] == "proven");
  CHECK(folder.json("verify sum.json --same-as unnamed.json")["effect_bound"] == 0);
  folder.refuses("verify unfair.json --same-as sum.json",
                 {"different columns", "income, sex and age", "a and b"});
}

TEST_CASE("--strict passes only a proof") {
  const Lenders folder;
  CHECK(folder.shell("explore verify fair.json --ignores sex --strict").status == 0);
  CHECK(folder.shell("explore verify unfair.json --ignores sex").status == 0);
  CHECK(folder.shell("explore verify unfair.json --ignores sex --strict").status == 3);
  const Outcome unknown =
      folder.shell("explore verify fetal.json --ignores histogram_width --strict --time-limit 1e-9");
  CHECK(unknown.status == 3);
  CHECK_THAT(unknown.out, Contains("Unknown:") && Contains("--time-limit"));
}

TEST_CASE("a regressor's value is verified, and its bands") {
  const Folder folder;
  CHECK(folder.json("verify unnamed.json --regressor --box 0:1,0:2 --decreasing x1")["effect"] == near(2));
  CHECK(folder.json("verify unnamed.json --cuts 2 --box 0:1,0:2 --always 0")["verdict"] == "proven");
  folder.refuses("verify unnamed.json --regressor --box 0:1,0:2 --ignores x1", {"regressor", "--cuts"});
}

TEST_CASE("verify names what does not fit, and warns of a proof that says nothing") {
  const Lenders folder;
  folder.refuses("verify fair.json", {"one property", "--ignores"});
  folder.refuses("verify fair.json --ignores sex --always yes", {"has 2"});
  folder.refuses("verify fair.json --ignores gender", {"--ignores", "gender"});
  folder.refuses("verify fair.json --increasing sex", {"sex", "category"});
  folder.refuses("verify fair.json --always maybe", {"--always", "maybe"});
  folder.refuses("verify fair.json --always yes --levels sex=x", {"--levels", "\"x\""});
  folder.refuses("verify fair.json --always yes --within age=80:90", {"age", "18 to 70"});
  folder.refuses("verify fetal.json --increasing histogram_width", {"--of-class"});
  CHECK_THAT(folder.shell("explore verify unfair.json --ignores sex --levels sex=f").err,
             Contains("only one value"));
  CHECK_THAT(folder.shell("explore verify fair.json --always yes --within income=60:200").err,
             Contains("reaches beyond"));
}

TEST_CASE("a second model's classes are matched by its file's names, whatever they are then called") {
  const Folder folder;
  const auto model = [](const std::string& classes, const std::string& sign) {
    return R"({"classes": )" + classes +
           R"(, "features": [{"name": "a", "min": 1, "max": 3}], "layers": [{"weights": [[)" + sign +
           R"(1]], "bias": [0], "activation": "identity"}]})";
  };
  folder.write("first.json", model(R"(["bad", "good"])", ""));
  folder.write("opposite.json", model(R"(["good", "bad"])", ""));
  folder.write("alike.json", model(R"(["good", "bad"])", "-"));
  const std::string options =
      GENERATE("", " --classes no,yes", " --threshold 0.7", " --threshold 0.96 --classes no,yes");
  CAPTURE(options);
  CHECK(folder.json("verify first.json --same-as alike.json" + options)["verdict"] == "proven");
  CHECK(
      folder.json("verify first.json --within a=1:1.1 --same-as opposite.json --classes no,yes")["verdict"] ==
      "violated");
  folder.refuses("verify first.json --same-as opposite.json --cuts 0.3,0.6", {"--cuts", "good", "bad"});
}

TEST_CASE("a category that only the second model knows is not passed over") {
  const Folder folder;
  const auto model = [](const std::string& categories, const std::string& values) {
    return R"({"features": [{"name": "c", "kind": "category", "accepts_unknown": true, "categories": )" +
           categories + R"(}], "encoding": [{"feature": 0, "by_category": )" + values +
           R"(}], "classes": ["no", "yes"], "layers": [{"weights": [[1]], "bias": [0], "activation": "identity"}]})";
  };
  folder.write("old.json", model(R"(["n", "s"])", "[1, -1, -1]"));
  folder.write("new.json", model(R"(["n", "s", "w"])", "[1, -1, 1, -1]"));
  folder.refuses("verify old.json --same-as new.json", {"only the second model knows w"});
  CHECK(folder.json("verify old.json --same-as new.json --levels c=n,s")["verdict"] == "proven");
  CHECK(folder.json("verify new.json --same-as old.json")["witness"] == Json::parse(R"([["w"]])"));
}

TEST_CASE("--within picks the level of a one-hot group") {
  const Folder folder;
  folder.write("flags.json",
               R"({"features": [{"name": "n", "min": 0, "max": 1}, {"name": "s", "min": 0, "max": 1}],
    "classes": ["no", "yes"], "layers": [{"weights": [[1, -1]], "bias": [0], "activation": "identity"}]})");
  const std::string question = "verify flags.json --one-hot n,s --always yes";
  CHECK(folder.shell("explore " + question).err.empty());
  CHECK(folder.json(question)["witness"] == Json::parse("[[0, 1]]"));
  CHECK(folder.json(question + " --within s=0")["verdict"] == "proven");
}
