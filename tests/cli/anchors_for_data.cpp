#include <algorithm>
#include <map>
#include <regex>

#include "cli/program.hpp"
#include "explore/core/random.hpp"

using program::Folder;
using program::Json;
using program::near;

namespace {

using Person = std::map<std::string, std::string>;  ///< An empty cell is missing.
using Words = std::vector<std::string>;

/// Each feature adds to the score, so a rule needs several. north and south are one category.
void write_model(const Folder& folder) {
  folder.write("loans.json", R"({"classes": ["declined", "approved"], "features": [
      {"name": "income", "min": 0, "max": 100, "accepts_missing": true},
      {"name": "age", "kind": "integer", "min": 18, "max": 80},
      {"name": "job", "kind": "category", "categories": ["fixed", "<b>self", "temporary", "none", "retired"],
       "accepts_missing": true},
      {"name": "north", "min": 0, "max": 1}, {"name": "south", "min": 0, "max": 1}],
    "encoding": [{"feature": 0, "if_missing": 60}, {"feature": 1},
      {"feature": 2, "by_category": [30, 20, -30, -40, 10, 0], "if_missing": 15}, {"feature": 3}, {"feature": 4}],
    "layers": [{"weights": [[1, 0.5, 1, 10, -40]], "bias": [-70], "activation": "identity"}]})");
}

std::vector<Person> write_people(const Folder& folder, int count) {
  explore::detail::Random random(1);
  const Words jobs{"fixed", "<b>self", "temporary", "none", "retired", ""};
  std::vector<Person> people;
  std::string table = "income,age,job,north,south\n";
  for (int n = 0; n < count; ++n) {
    const std::string region = Words{"north", "south", "all at 0"}[random.below(3)];
    Person person{{"income", random.below(6) == 0 ? "" : std::to_string(random.uniform(0, 100))},
                  {"age", std::to_string(18 + random.below(63))},
                  {"job", jobs[random.below(6)]},
                  {"the group of north", region}};
    table += person["income"] + "," + person["age"] + "," + person["job"] +
             (region == "north" ? ",1" : ",0") + (region == "south" ? ",1\n" : ",0\n");
    people.push_back(person);
  }
  folder.write("people.csv", table);
  return people;
}

/// Reads a condition as a user would.
class Condition {
 public:
  explicit Condition(const std::string& text) {
    static const std::regex number(R"((?:(\S+) <= )?(income|age) (<=|>=|is) ([-.\d]+)( or is missing)?)");
    static const std::regex levels(R"((.+?) is (not )?(.+))");
    static const std::regex separator(", | or ");
    std::smatch parts;
    if (std::regex_match(text, parts, number)) {
      feature_ = parts[2];
      if (parts[1].matched) lower_ = std::stod(parts[1]);
      if (parts[3] != "<=") lower_ = std::stod(parts[4]);
      if (parts[3] != ">=") upper_ = std::stod(parts[4]);
      if (parts[5].matched) named_ = {"missing"};
      is_interval_ = true;
      return;
    }
    REQUIRE(std::regex_match(text, parts, levels));
    feature_ = parts[1];
    is_negated_ = parts[2].matched;
    named_.assign(std::sregex_token_iterator(parts[3].first, parts[3].second, separator, -1), {});
  }

  [[nodiscard]] bool holds(const Person& person) const {
    const std::string& cell = person.at(feature_);
    if (is_interval_ && !cell.empty()) return lower_ <= std::stod(cell) && std::stod(cell) <= upper_;
    return (std::count(named_.begin(), named_.end(), cell.empty() ? "missing" : cell) > 0) != is_negated_;
  }

 private:
  std::string feature_;
  bool is_interval_ = false;
  double lower_ = -1e9;
  double upper_ = 1e9;
  Words named_;
  bool is_negated_ = false;
};

bool meets(const Person& person, const std::vector<Condition>& rule) {
  return std::all_of(rule.begin(), rule.end(), [&](const Condition& each) { return each.holds(person); });
}

/// The conditions of the last rule in the terminal's text.
Words printed_rule(const std::string& text) {
  std::istringstream lines(text);
  Words rule;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("    if  ")) rule.clear();
    if (line.starts_with("    if  ") || line.starts_with("    and ")) rule.push_back(line.substr(8));
  }
  return rule;
}

std::string on_one_line(const std::string& text) {
  return std::regex_replace(text, std::regex("\\s+"), " ");
}

const std::string loans = " loans.json --data people.csv --one-hot north,south ";

}  // namespace

TEST_CASE("the rule as it is printed covers exactly the rows that were counted") {
  const Folder folder;
  write_model(folder);
  const std::vector<Person> people = write_people(folder, 200);
  const std::vector<Json> predictions = folder.lines("predict loans.json --data people.csv");
  const std::string command = "anchor" + loans + "--for-data --conditions 3 --precision 0.9";
  const std::vector<Json> answers = folder.lines(command + " --rows 0-59 --threads 1");
  CHECK(answers == folder.lines(command + " --rows 0-59 --threads 2 --time-limit 0"));
  std::string all_rules;
  for (const Json& answer : answers) {
    CAPTURE(answer);
    REQUIRE(answer["status"] == "exact");
    const Words lines = answer["rule"];
    const std::vector<Condition> rule(lines.begin(), lines.end());
    CHECK(rule.size() <= 3);
    CHECK(meets(people[answer["row"]], rule));
    int covered = 0;
    int agreeing = 0;
    for (std::size_t r = 0; r < people.size(); ++r) {
      if (!meets(people[r], rule)) continue;
      ++covered;
      if (predictions[r]["class"] == answer["class"]) ++agreeing;
    }
    CHECK(answer["rows"] == covered);
    CHECK(answer["background_coverage"] == near(covered / 200.0));
    CHECK(answer["precision"] == near(agreeing / static_cast<double>(covered)));
    CHECK(answer["precision"] >= 0.9);
    if (agreeing < covered) CHECK(answer["throughout"] == false);
    all_rules += answer["rule"].dump();
  }
  for (const char* form : {"income >= ", "or is missing", "job is not ", "the group of north is "})
    CHECK_THAT(all_rules, Catch::Contains(form));
  CHECK(Json(printed_rule(folder.text(command + " --rows 0"))) == answers[0]["rule"]);
}

TEST_CASE("an anchor for the data has the keys and the first columns of a proven one") {
  const Folder folder;
  folder.write("t.csv", "a,b\n0.6,0.9\n0.9,0.6\n0.4,0.9\n0.9,0.4\n");
  const std::string command = "anchor both.json --instance=0.75,0.75 --background t.csv";
  const Json answer = folder.json(command + " --for-data");
  const Json proven = folder.json(command);
  for (const auto& entry : proven.items()) CHECK(answer.contains(entry.key()));
  CHECK(answer["rule"] == Json{"a >= 0.6", "b >= 0.6"});
  CHECK(answer["conditions"][0] ==
        Json::parse(R"({"feature": "a", "lower": 0.6, "upper": null, "missing": false})"));
  CHECK(answer["upper"] == Json{1, 1});
  CHECK(answer["coverage"] == near(0.16));
  CHECK(answer["throughout"] == true);
  const std::string released = folder.text(command + " --csv");
  CHECK_THAT(folder.text(command + " --csv --for-data"),
             Catch::StartsWith(released.substr(0, released.find('\n')) + ",rule,throughout,"));
}

TEST_CASE("where no rule is precise enough, or none is needed, the answer says so") {
  const Folder folder;
  // In each feature, a row of the other class has the instance's own value.
  folder.write("t.csv", "a,b\n0.6,0.9\n0.9,0.6\n0.4,0.75\n0.75,0.4\n");
  const std::string command = "anchor both.json --instance=0.75,0.75 --background t.csv --for-data ";
  const Json none = folder.json(command + "--conditions 1");
  CHECK(none["status"] == "none");
  CHECK((none["rule"].is_null() && none["precision"].is_null() && none["stopped_by"].is_null()));
  CHECK_THAT(folder.text(command + "--conditions 1"), Catch::Contains("No rule of at most 1 condition"));
  CHECK(folder.json(command + "--features a")["status"] == "none");
  CHECK_THAT(on_one_line(folder.text(command + "--precision 0.5")), Catch::Contains("needs no condition"));

  folder.refuses("anchor both.json --instance=0.75,0.75 --for-data", {"--for-data", "--background"});
  folder.refuses("anchor both.json --instance=0.75,0.75 --conditions 2", {"--conditions", "--for-data"});
  folder.refuses(command + "--conditions 0", {"--conditions"});
}

TEST_CASE("explain adds the rule for the data where the proven box covers nobody") {
  const Folder folder;
  write_model(folder);
  write_people(folder, 40);
  const std::string command = "explain" + loans + "--methods anchor";
  std::vector<int> with_rule;
  for (const Json& answer : folder.lines(command)) {
    const bool covers_nobody = answer["anchor"]["background_coverage"] < 2.0 / 40;
    CHECK(answer["data_anchor"].is_object() == covers_nobody);
    if (covers_nobody) with_rule.push_back(answer["row"]);
  }
  REQUIRE((!with_rule.empty() && with_rule.size() < 40));

  const std::string row = " --rows " + std::to_string(with_rule[0]) + " --background people.csv";
  const Json shown = folder.json(command + row)["data_anchor"];
  CHECK(shown["rule"] == folder.json("anchor" + loans + "--for-data" + row)["rule"]);
  CHECK(Json(printed_rule(folder.text(command + row + " --svg t.svg --report t.html"))) == shown["rule"]);
  for (const char* picture : {"t.svg", "t.html"}) {
    CHECK_THAT(folder.read(picture), Catch::Contains("Anchor for the data"));
    CHECK_THAT(folder.read(picture), !Catch::Contains("<b>self"));
  }
  CHECK_THAT(on_one_line(folder.text("anchor" + loans + row)), Catch::Contains("give --for-data"));
  CHECK_THAT(folder.text(command + " --csv"), Catch::Contains(",data_anchor_status\n"));
  for (const Json& answer : folder.lines(command + " --for-data")) CHECK(answer["data_anchor"].is_object());
}

TEST_CASE("zeros that stand for missing values are a one-hot group's levels in the background too") {
  const Folder folder;
  folder.write("m.json", R"({"version": 2, "classes": ["no", "yes"], "link": "shares",
    "features": [{"name": "red", "min": 0, "max": 1, "accepts_missing": true},
                 {"name": "blue", "min": 0, "max": 1, "accepts_missing": true}],
    "trees": [{"left": [1, 0, 0], "right": [2, 0, 0], "feature": [0], "threshold": [0.5],
               "missing_left": [true], "scores": [[1, 0], [0, 1]]}]})");
  folder.write("t.csv", "red,blue\n1,0\n1,0\n0,1\n0,0\n");
  const std::string sparse = GENERATE("", " --missing 0");
  const std::vector<Json> answers =
      folder.lines("anchor m.json --data t.csv --for-data --one-hot red,blue" + sparse);
  CHECK(answers.at(0)["rule"] == Json{"the group of red is red"});
  CHECK(answers.at(2)["rule"] == Json{"the group of red is not red"});
  CHECK(answers[2]["rows"] == 2);
  CHECK(answers[2]["throughout"] == true);
}

TEST_CASE("a rule names a number within its limits that stands for a missing value") {
  const Folder folder;
  folder.write("gap.json", R"({"features": [{"name": "p", "accepts_missing": true}], "classes": ["no", "yes"],
    "encoding": [{"feature": 0, "if_missing": -9}], "layers": [{"weights": [[1]], "bias": [2.5], "activation": "identity"}]})");
  folder.write("gap.csv", "p\n-4\n-2\n0\n3\n");
  const std::string question =
      "anchor gap.json --background gap.csv --missing 0 --for-data --precision 1 --instance=";
  CHECK(folder.json(question + "3")["rule"] == Json::parse(R"json(["p >= -2 (but not the missing 0)"])json"));
  CHECK(folder.json(question + "0")["rule"] == Json::parse(R"(["p <= -4 or is missing"])"));
}
