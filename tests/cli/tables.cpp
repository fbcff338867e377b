#include "cli/program.hpp"

using program::Folder;
using program::Json;

namespace {

Json instances(const Folder& folder, const std::string& arguments) {
  Json all = Json::array();
  for (const Json& line : folder.lines("predict " + arguments)) all.push_back(line["instance"]);
  return all;
}

/// "yes" where job + income > 1. An unknown job counts as 0.5, and a missing income as 0.25.
void write_lender(const Folder& folder, bool with_rules) {
  const std::string rule = with_rules ? "true" : "false";
  folder.write("lender.json", R"({"classes": ["no", "yes"], "features": [
    {"name": "job", "kind": "category", "categories": ["none", "=paid"], "accepts_unknown": )" +
                                  rule + R"(},
    {"name": "income", "min": 0, "max": 2, "accepts_missing": )" +
                                  rule + R"(}],
    "encoding": [{"feature": 0, "by_category": [0, 1, 0.5]}, {"feature": 1, "if_missing": 0.25}],
    "layers": [{"weights": [[1, 1]], "bias": [-1], "activation": "identity"}]})");
}

}  // namespace

TEST_CASE("a table as people save it gives the clean one's instances") {
  const std::string form = GENERATE(
      "a,b\n1250.5,-0.25\n3,0.125\n", "a,b\r\n1250.5,-0.25\r\n3,0.125", "a,b\r1250.5,-0.25\r3,0.125\r",
      "\xEF\xBB\xBF\"a\",\"b\"\n\"1250.5\",\"-0.25\"\n\"3\",\"0.125\"\n", "a\tb\n1250.5\t-0.25\n3\t0.125\n",
      "a|b\n1250.5|-0.25\n3|0.125\n", "a;b\n1250,5;-0,25\n3;0,125\n", "sep=;\na;b\n1.250,5;-0,25\n3;0,125\n",
      "a;b\n1\u00A0250,5;\u22120,25\n3;,125\n", "a,b\n\"1250,5\",\"-0,25\"\n3,\"0,125\"\n",
      "a,b\n\"1,250.5\",-.25\n+3.,0.125\n", " a , b \n 1.2505E+03 , -2.5e-1 \n3, \" 0.125 \"\n",
      "Ward 3 export\n\na,b\n\n1250.5,-0.25\n,\n  \n3,0.125\n,\n",
      "Report;\n;\na;b;\n1250,5;-0,25;\n3;0,125;\n", ",a,b\n0,1250.5,-0.25\n1,3,0.125\n",
      "Unnamed: 0,a,b,label\n0,1250.5,-0.25,yes\n1,3,0.125,no\n",
      "\"a\" \"b\"\n\"1\" 1250.5 -0.25\n\"2\" 3 0.125\n", "a\tb\n1\t1250.5\t-0.25\n2\t3\t0.125\n",
      "a,b,note\n1250.5,-0.25,\"two\nlines, \"\"quoted\"\"\"\n3,0.125,5\" caf\xE9\n",
      "A,B\n1250.5,-0.25\n3,0.125\n");
  const std::string model = GENERATE("sum.json", "unnamed.json");
  CAPTURE(form, model);
  const Folder folder;
  folder.write("t.csv", form);
  CHECK(instances(folder, model + " --data t.csv") == Json::parse("[[1250.5, -0.25], [3, 0.125]]"));
}

TEST_CASE("what is ambiguous or unreadable gets the place, the cause and the cure") {
  using Case = std::pair<std::string, std::vector<std::string>>;
  const Case c = GENERATE(values<Case>({
      {"a,b\n1,2\n\"1,234\",2\n", {"line 3", "ambiguous", "--decimal"}},
      {"a;b\n1.234;2\n5;0,5\n", {"line 2", "ambiguous"}},
      {"a;b\n1,234;2\n5;0.5\n", {"line 3", "line 2", "ambiguous"}},
      {"a,b\n1,#DIV/0!\n", {"line 2", "\"b\"", "#DIV/0!", "spreadsheet"}},
      {"a,b\r\n\r\n1,\r\n", {"line 3", "\"b\"", "missing"}},
      {"a,b\nNaN,1\n", {"\"a\"", "missing"}},
      {"id,a,b\nx,1,2\ny,3,4\nTotal,4,6\n", {"line 4", "totals"}},
      {"a,b\n-inf,1\n", {"not finite"}},
      {"a,b\n1e999,1\n", {"too large"}},
      {"a,b\n12%,1\n", {"percentage"}},
      {"a,b\n1.2.3,1\n", {"not a number"}},
      {"a,b\n0,5,1\n", {"line 2", "3 values", "decimal comma"}},
      {"a,b,label\n1,0\n", {"line 2", "2 values"}},
      {"a,b,note\n1,2,\"open\n3,4,\"x\"\n", {"line 2", "quote"}},
      {"a,b\n1,2\n3,\"4\n", {"line 3", "quote"}},
      {"a,c\n1,2\n", {"no column for \"b\"", "--columns"}},
      {"a,b,a\n1,2,3\n", {"several columns for \"a\""}},
      {"1,2\n3,4\n", {"no header"}},
      {"a,b\n", {"no rows"}},
      {"", {"empty"}},
      {std::string("\xFF\xFE"
                   "a\0,\0",
                   6),
       {"UTF-16", "UTF-8"}},
      {std::string("a\0,\0b\0", 6), {"UTF-16"}},
      {"PK\x03\x04 and so on", {"workbook", "CSV"}},
  }));
  CAPTURE(c.first);
  const Folder folder;
  folder.write("t.csv", c.first);
  folder.refuses("predict sum.json --data t.csv", c.second);
}

TEST_CASE("three decimals are settled by the file's other numbers, or by --decimal") {
  const Folder folder;
  folder.write("later.csv", "a\tb\n1,234\t2\n0,5\t2\n");
  CHECK(instances(folder, "sum.json --data later.csv")[0][0] == 1.234);
  folder.write("alone.csv", "a\tb\n1,234\t2\n");
  CHECK(instances(folder, "sum.json --data alone.csv --decimal comma")[0][0] == 1.234);
  CHECK(instances(folder, "sum.json --data alone.csv --decimal point")[0][0] == 1234);
}

TEST_CASE("columns are found by name, or taken in order") {
  const Folder folder;
  folder.write("schema.json", "{\"features\": [{\"name\": \"\u00E2ge_r\u00E9el\"}, {\"name\": \"b\"}]}");
  folder.write("t.csv", "note,B,\u00C2GE RE\u0301EL,id\nx,2,1,7\n");
  CHECK(instances(folder, "unnamed.json --schema schema.json --data t.csv")[0] == Json{1, 2});
  folder.refuses("predict unnamed.json --data t.csv", {"4 columns", "2 inputs", "--columns"});
  CHECK(instances(folder, "unnamed.json --data t.csv --columns id,b")[0] == Json{7, 2});

  folder.write("array.csv", ",0,1\n0,True,5\n");
  CHECK(instances(folder, "unnamed.json --data array.csv")[0] == Json{1, 5});
}

TEST_CASE("the true class comes by name or index, from the right column") {
  const Folder folder;
  folder.write("t.csv", "a,b,outcome\n0,0,YES\n0,0,0\n0,0,perhaps\n");
  const auto lines = folder.lines("predict sum.json --data t.csv");
  CHECK(Json{lines[0]["true_class"], lines[1]["true_class"], lines[2]["true_class"]} == Json{1, 0, nullptr});
  folder.refuses("predict sum.json --data t.csv --label outcome", {"line 4", "perhaps", "--classes"});
}

TEST_CASE("--rows picks rows in the order given, and reads no others") {
  const Folder folder;
  folder.write("t.csv", "a,b\n0,0\n1,0\nbad,0\n3,0\n");
  CHECK(instances(folder, "sum.json --data t.csv --rows 3,0-1") == Json::parse("[[3, 0], [0, 0], [1, 0]]"));
  folder.refuses("predict sum.json --data t.csv --rows 4", {"row 4", "4 rows"});
  folder.refuses("predict sum.json --data t.csv --rows 3-1", {"--rows", "3-1"});
}

TEST_CASE("categories are text, and unknown or missing values follow the model's rule") {
  const Folder folder;
  folder.write("t.csv", "job,income\n=paid,NA\nretired,1\n");
  write_lender(folder, true);
  const auto lines = folder.lines("predict lender.json --data t.csv");
  CHECK(lines[0]["instance"] == Json::array({"=paid", nullptr}));
  CHECK(lines[0]["scores"][1] == 0.25);
  CHECK(lines[1]["instance"] == Json::array({"retired", 1}));
  CHECK(lines[1]["scores"][1] == 0.5);
  CHECK_THAT(folder.text("predict lender.json --data t.csv --csv --classes=-1,@yes"),
             Catch::StartsWith("row,instance:job,instance:income,class,label,") &&
                 Catch::Contains("\n0,'=paid,,1,'@yes,0,0.25,"));

  write_lender(folder, false);
  folder.refuses("predict lender.json --data t.csv", {"line 2", "income", "missing"});
  folder.refuses("predict lender.json --instance=retired,1", {"retired", "none and =paid"});
}

TEST_CASE("a name never passes for a new code of a model that knows codes alone, and a schema cures that") {
  const Folder folder;
  folder.write("codes.json", R"({"num_tree_per_iteration": 1, "max_feature_idx": 0, "objective": "binary",
    "feature_names": ["home"], "tree_info": [{"tree_structure": {"split_feature": 0, "threshold": "1",
    "decision_type": "==", "left_child": {"leaf_value": 2}, "right_child": {"leaf_value": 3}}}]})");
  CHECK(folder.json("predict codes.json --instance=7")["scores"][1] == 3);
  folder.refuses("predict codes.json --instance=rent", {"rent", "codes 0 and 1", "--schema"});
  folder.write("names.json", R"({"features": [{"name": "home", "categories": ["own", "rent"]}]})");
  CHECK(folder.json("predict codes.json --instance=rent --schema names.json")["scores"][1] == 2);
}

TEST_CASE("the measures switch a category only when asked") {
  const Folder folder;
  write_lender(folder, true);
  const std::string instance = " lender.json --instance=none,0.5";
  CHECK(folder.json("probabilities" + instance)["probabilities"][1] == 0);
  CHECK(folder.json("probabilities --switch job=0.25" + instance)["probabilities"][1] == program::near(0.25));
  const Json nearest = folder.json("nearest" + instance);
  CHECK(nearest["point"][0] == "none");
  CHECK(nearest["featurewise"][0]["categories"] == Json::parse(R"([{"category": "=paid", "to_class": 1}])"));
}

TEST_CASE("inspect writes the model with its names and ranges, and never replaces a file") {
  const Folder folder;
  folder.write("t.csv", "p,q\n-1,5\n3,2\n");
  const std::string write = "inspect unnamed.json --data t.csv --classes low,high --write-model m.json";
  CHECK(folder.json(write)["kind"] == "linear");
  Json alone = folder.json("nearest m.json --instance=1,3");
  CHECK(alone["ranges_from"] == "model");
  alone["ranges_from"] = "background";
  CHECK(alone == folder.json("nearest unnamed.json --background t.csv --classes low,high --instance=1,3"));
  folder.refuses(write, {"m.json", "new file"});
}

TEST_CASE("a written model takes the tables that its original does, and says what it lacks") {
  const Folder folder;
  folder.write("t.csv", "p,q\n-1,5\n3,2\n");
  CHECK_THAT(folder.shell("explore inspect unnamed.json --threshold 0.9 --write-model m.json").err,
             Catch::Contains("Give --threshold again"));
  CHECK(folder.json("predict m.json --data t.csv --rows 1") ==
        folder.json("predict unnamed.json --data t.csv --rows 1"));
}

TEST_CASE("flags that look like one category get a warning until they are named as one") {
  const Folder folder;
  const auto warnings = [&](const std::string& header, const std::string& last_row,
                            const std::string& options) {
    std::string table = header + "\n";
    for (int pair = 0; pair < 20; ++pair) table += "0,1\n1,0\n";
    folder.write("t.csv", table + last_row + "\n");
    return folder.shell("explore nearest unnamed.json --data t.csv --rows 0 " + options).err;
  };
  CHECK_THAT(warnings("job_a,job_b", "0,0", ""), Catch::Contains("job_a to job_b look like one category"));
  CHECK(warnings("job_a,job_b", "0,0", "--one-hot job_a,job_b").empty());
  CHECK(warnings("has_car,has_house", "1,1", "").empty());
  CHECK(warnings("job_a,home_b", "0,0", "").empty());
}

TEST_CASE("inspect writes a schema that reads back, and never replaces one") {
  const Folder folder;
  folder.write("t.csv", "p,q\n-1,5\n3,2\n");
  const std::string write = "inspect unnamed.json --data t.csv --classes low,high --write-schema s.json";
  CHECK(folder.json(write)["features"][0]["range_from"] == "background");
  const Json model = folder.json("inspect unnamed.json --schema s.json");
  CHECK(model["kind"] == "linear");
  CHECK(model["classes"] == Json::array({"low", "high"}));
  const Json& q = model["features"][1];
  CHECK(Json{q["name"], q["min"], q["max"], q["range_from"]} == Json{"q", 2, 5, "schema"});

  folder.write("s.json", "edited");
  folder.refuses(write, {"s.json", "new file"});
  CHECK(folder.read("s.json") == "edited");
}

TEST_CASE("ranges that prove nothing are refused") {
  const Folder folder;
  folder.write("one.csv", "p,q\n0,0\n");
  folder.refuses("nearest unnamed.json --data one.csv", {"one.csv", "1 row", "--background"});
  folder.refuses("nearest unnamed.json --instance=0,0", {"no range", "--schema"});
  folder.write("flat.csv", "p,q\n0,0\n4,0\n");
  CHECK_THAT(folder.shell("explore nearest unnamed.json --data flat.csv").err,
             Catch::Contains("warning") && Catch::Contains("values of q"));
}

TEST_CASE("results stream, a closed pipe is quiet and a full disk is not") {
  const Folder folder;
  // The second row is sent only once the first one's answer has come back.
  const program::Outcome live = folder.shell(
      "coproc explore predict sum.json --data - --json\n"
      "printf 'a,b\\n0,0\\n' >&${COPROC[1]}; read -t 60 -r line <&${COPROC[0]}; echo $line\n"
      "echo 1,1 >&${COPROC[1]}; read -t 60 -r line <&${COPROC[0]}; echo $line\n"
      "eval \"exec ${COPROC[1]}>&-\"; wait");
  CHECK_THAT(live.out, Catch::Contains("\"no\"") && Catch::Contains("\"yes\""));

  const program::Outcome closed = folder.shell(
      "(echo a,b; yes 0,0 2>/dev/null) | explore predict sum.json --data - | head -n 2; exit "
      "${PIPESTATUS[1]}");
  CHECK(closed.status == 0);
  CHECK(closed.err.empty());

  if (!std::filesystem::exists("/dev/full")) return;
  const program::Outcome full = folder.shell("explore predict sum.json --instance=0,0 >/dev/full");
  CHECK(full.status == 1);
  CHECK_THAT(full.err, Catch::Contains("No space left"));
}

TEST_CASE("a bad command line says what is wrong") {
  const Folder folder;
  CHECK(folder.text("--version") == "explore 1.0.0\n");
  CHECK_THAT(folder.text("nearest --help"), Catch::Contains("--only-up") && !Catch::Contains("--gaussian"));
  folder.refuses("guess sum.json", {"guess", "predict"});
  folder.refuses("predict sum.json", {"--data", "--instance"});
  folder.refuses("predict absent.json --instance=0,0", {"absent.json"});
  folder.refuses("predict sum.json --instance=0,0,5", {"3 values", "2 features"});
  folder.refuses("nearest sum.json --instance=0,0 --fix pulse", {"--fix", "pulse", "a and b"});
  folder.refuses("nearest sum.json --instance=0,0 --target maybe", {"maybe", "no and yes"});
  folder.refuses("nearest sum.json --instance=0,0 --norm l3", {"l3", "linf"});
  folder.refuses("probabilities sum.json --instance=0,0 --radius 0,1", {"decimal point"});
  folder.refuses("probabilities sum.json --instance=0,0 --radius 1 --ball 1", {"--radius", "--ball"});
  folder.refuses("probabilities sum.json --box=1:0,0:1", {"\"a\"", "lower first"});
  CHECK_THAT(folder.shell("explore predict sum.json --instance=0,0 --fix a").err,
             Catch::Contains("--fix has no effect on predict"));
}

TEST_CASE("--threshold and --argmin move the decision, not the scores") {
  const Folder folder;
  // The confidence is 1 / (1 + e) = 0.269.
  CHECK(folder.json("predict sum.json --instance=0,0 --threshold 0.27")["class"] == 0);
  const Json moved = folder.json("predict sum.json --instance=0,0 --threshold 0.26");
  CHECK(moved["class"] == 1);
  CHECK(moved["scores"] == Json{0, -1});
  CHECK(folder.json("predict sum.json --instance=0,0 --argmin")["label"] == "yes");
}
