#include <algorithm>
#include <cmath>
#include <functional>

#include "audit_folder.hpp"

using namespace program;
using Catch::Contains;

namespace {

using Rows = std::vector<CsvRow>;
using Test = std::function<bool(const CsvRow&)>;

const std::string audit = "audit lender.json --data people.csv --id id --continuous all --output rows.csv ";

/// Of income - debt over what the row's sex needs.
double lead_of(const CsvRow& row) {
  return number(row, "instance:income") - number(row, "instance:debt") -
         (row.at("instance:sex") == "m" ? 4 : 10);
}

Rows where(Rows rows, const Test& holds) {
  std::erase_if(rows, [&](const CsvRow& row) { return !holds(row); });
  return rows;
}

Test has(const std::string& column, const std::string& cell) {
  return [=](const CsvRow& row) { return row.at(column) == cell; };
}

bool is_wrong(const CsvRow& row) {
  return row.at("label") != row.at("true_label");
}

double median(const Rows& rows, const std::string& column) {
  std::vector<double> values;
  for (const CsvRow& row : rows) values.push_back(number(row, column));
  std::sort(values.begin(), values.end());
  return (values.at((values.size() - 1) / 2) + values.at(values.size() / 2)) / 2;
}

/// Wilson's ends are the rates p from which the one seen lies 1.96 standard errors away.
void check_rate(const Json& rate, const Rows& rows, const Test& counts) {
  if (rows.empty()) {
    CHECK(rate.is_null());
    return;
  }
  const auto n = static_cast<double>(rows.size());
  const std::size_t count = where(rows, counts).size();
  const double seen = static_cast<double>(count) / n;
  CHECK(rate["count"] == count);
  CHECK(rate["of"] == rows.size());
  CHECK(rate["rate"] == near(seen));
  CHECK(rate["interval"][0] < rate["interval"][1]);
  for (const double p : rate["interval"])
    CHECK(std::abs(seen - p) == near(1.959964 * std::sqrt(p * (1 - p) / n), 1e-7));
}

void check_tally(const Json& tally, const Rows& rows) {
  const Rows refused = where(rows, has("label", "no"));
  const Rows helped = where(refused, has("recourse_status", "exact"));
  CHECK(tally["rows"] == rows.size());
  CHECK(tally["class_counts"] == Json{refused.size(), rows.size() - refused.size()});
  CHECK(tally["median_distance"] == near(median(rows, "distance")));
  CHECK(tally["median_distance_interval"][0] <= tally["median_distance"]);
  CHECK(tally["median_distance_interval"][1] >= tally["median_distance"]);
  CHECK(tally["median_cost"] == near(median(helped, "recourse_distance")));
  CHECK(tally["without_recourse"] == refused.size() - helped.size());
  double stays = 0;
  for (const CsvRow& row : rows) stays += number(row, "stays");
  CHECK(tally["mean_stays"] == near(stays / static_cast<double>(rows.size())));
  check_rate(tally["favoured"], rows, has("label", "yes"));
  check_rate(tally["errors"], rows, is_wrong);
  check_rate(tally["wrongly_refused"], where(rows, has("true_label", "yes")), is_wrong);
  check_rate(tally["wrongly_favoured"], where(rows, has("true_label", "no")), is_wrong);
  check_rate(tally["fragile"], rows, [](const CsvRow& row) { return number(row, "stays") < 0.75; });
  check_rate(tally["access"], refused, has("recourse_status", "exact"));
}

}  // namespace

TEST_CASE("an audit's rows have the figures of a line, and its limits bind the recourse alone") {
  const AuditFolder folder;
  folder.write("schema.json",
               R"({"features": [{"name": "debt", "change": "fixed"}, {"name": "sex", "change": "fixed"}]})");
  (void)folder.text(audit + "--group sex --favourable yes --schema schema.json --within income=:60");
  const Rows rows = folder.table("rows.csv");
  REQUIRE(rows.size() == 300);
  for (const CsvRow& row : rows) {
    CAPTURE(row.at("row"));
    const double lead = lead_of(row);
    const double income = number(row, "instance:income");
    CHECK(row.at("id") == "P" + row.at("row"));
    CHECK(row.at("label") == (lead > 0 ? "yes" : "no"));
    CHECK(number(row, "confidence") == near(1 / (1 + std::exp(-std::abs(lead) / 8))));
    CHECK(number(row, "distance") == near(std::abs(lead) / 100 / std::sqrt(2)));
    // The line cuts a corner off a square with sides of 20.
    const double leg = std::max(0.0, 20 - std::abs(lead));
    CHECK(number(row, "stays") == near(1 - leg * leg / 2 / 400));
    const bool is_man = row.at("group:sex") == "m";
    const bool flips = (lead > 0) != (lead + (is_man ? -6 : 6) > 0);
    CHECK(row.at("flips:sex") == (flips ? "true" : "false"));
    CHECK(row.at("flipped_by:sex") == (!flips ? "" : is_man ? "to f" : "to m"));
    CHECK(row.at("recourse_status") == (lead > 0 ? "" : income - lead < 60 ? "exact" : "none"));
    CHECK(row.at("reason_1").empty() == (lead > 0));
    CHECK(row.at("recourse:debt").empty());
    if (row.at("recourse_status") != "exact") continue;
    CHECK(number(row, "recourse:income") > income - lead);
    CHECK(number(row, "recourse_distance") == near(-lead / 100, 1e-3));
    CHECK_THAT(row.at("advice"), Contains("an income of " + row.at("recourse:income")));
  }
}

TEST_CASE("an audit's summary is that of its rows") {
  const AuditFolder folder;
  const Json summary = folder.json(
      audit + "--group sex,region,debt=30:50 --favourable yes --fix debt,sex --within income=:75");
  const Rows rows = folder.table("rows.csv");
  check_tally(summary, rows);

  Json values;
  for (const Json& group : summary["groups"]) {
    CAPTURE(group["feature"], group["value"]);
    values.push_back(group["value"]);
    const std::string feature = group["feature"];
    const Rows own = where(rows, has("group:" + feature, group["value"].is_null() ? "" : group["value"]));
    check_tally(group, own);
    check_rate(group["flipped"], feature == "region" ? Rows() : own, has("flips:" + feature, "true"));
    Json best = group["favoured"];
    for (const Json& other : summary["groups"]) {
      if (other["feature"] == feature && other["favoured"]["interval"][0] > best["interval"][0])
        best = other["favoured"];
    }
    CHECK(group["favoured_ratio"] ==
          near(group["favoured"]["rate"].get<double>() / best["rate"].get<double>()));
  }
  CHECK(values ==
        Json::parse(R"(["f", "m", "east", "north", "south", null, "up to 30", "over 30 to 50", "over 50"])"));
  for (const CsvRow& row : rows)
    CHECK((row.at("group:debt") == "up to 30") == (number(row, "instance:debt") <= 30));

  REQUIRE(summary["flips"].size() == 9);
  for (const Json& flips : summary["flips"]) {
    CHECK(flips["rows"] ==
          where(rows, [&](const CsvRow& row) { return number(row, "distance") <= flips["size"]; }).size());
    CHECK(flips["at_most"] == flips["rows"]);
  }
  for (const Json& band : summary["bands"]) {
    const Rows own = where(rows, [&](const CsvRow& row) {
      return number(row, "stays") >= band["from"] && (number(row, "stays") < band["to"] || band["to"] == 1);
    });
    CHECK(band["rows"] == own.size());
    check_rate(band["errors"], own, is_wrong);
  }
  for (const Json& feature : summary["features"]) {
    const std::string name = feature["feature"];
    double sum = 0;
    for (const CsvRow& row : rows) sum += std::abs(number(row, "shap:" + name));
    CHECK(feature["mean_shap"] == near(sum / 300));
    CHECK(feature["leads"] == where(rows, has("leading_feature", name)).size());
    CHECK(feature["main_reason"] == where(rows, has("reason_1", name)).size());
  }
  Rows ranked = rows;
  std::stable_sort(ranked.begin(), ranked.end(), [](const CsvRow& a, const CsvRow& b) {
    return std::pair(number(a, "stays"), number(a, "distance")) <
           std::pair(number(b, "stays"), number(b, "distance"));
  });
  REQUIRE(summary["most_fragile"].size() == 20);
  for (std::size_t k = 0; k < 20; ++k) CHECK(summary["most_fragile"][k]["id"] == ranked[k].at("id"));

  // The limits of recourse do not narrow what is verified.
  REQUIRE(summary["verify"].size() == 2);
  CHECK(summary["verify"][0] == folder.json("verify lender.json --data people.csv --ignores sex"));
  CHECK(summary["verify"][0]["rows"] == where(rows, has("flips:sex", "true")).size());
}

TEST_CASE("SHAP is of one class, and the reasons are SHAP against the favoured rows") {
  const AuditFolder folder(60);
  (void)folder.text(audit + "--favourable yes --reasons 2");
  const Rows rows = folder.table("rows.csv");
  std::string favoured;
  for (const CsvRow& row : where(rows, has("label", "yes")))
    favoured += (favoured.empty() ? "" : ",") + row.at("row");
  const std::string shap = "shap lender.json --data people.csv --of-class yes";
  const std::vector<Json> against_all = folder.lines(shap);
  const std::vector<Json> against_favoured = folder.lines(shap + " --background-rows " + favoured);
  for (std::size_t r = 0; r < rows.size(); ++r) {
    std::multimap<double, std::string> harms;
    for (std::size_t i = 0; i < 3; ++i) {
      const std::string name = against_all[r]["features"][i];
      CHECK(against_all[r]["values"][i] == near(number(rows[r], "shap:" + name)));
      if (rows[r].at("label") == "no" && against_favoured[r]["values"][i] < 0)
        harms.emplace(against_favoured[r]["values"][i], name);
    }
    auto harm = harms.begin();
    for (const std::string k : {"1", "2"}) {
      CHECK(rows[r].at("reason_" + k) == (harm == harms.end() ? "" : harm->second));
      if (harm != harms.end()) CHECK(number(rows[r], "effect_" + k) == near(harm++->first));
    }
    CHECK_FALSE(rows[r].contains("reason_3"));
  }
}

TEST_CASE("a row that sits on a split with a sliver behind it does not outrank one that is in doubt") {
  const AuditFolder folder(1);
  folder.write("steps.json",
               R"({"version": 2, "classes": ["no", "yes"], "features": [{"name": "a", "min": 0, "max": 100}],
    "trees": [{"left": [1, 0, 3, 0, 5, 0, 0], "right": [2, 0, 4, 0, 6, 0, 0], "feature": [0, 0, 0], "threshold": [20, 21, 70],
               "missing_left": [true, true, true], "scores": [[1, 0], [0, 1], [1, 0], [0, 1]]}]})");
  folder.write("a.csv", "a\n20\n45\n68\n");
  const Json ranked = folder.json("audit steps.json --data a.csv --continuous all")["most_fragile"];
  CHECK(ranked[0]["row"] == 2);
  CHECK(ranked[0]["stays"] == near(0.6));
  CHECK(ranked[1]["row"] == 0);
  CHECK(ranked[1]["stays"] == near(0.95));
  CHECK(ranked[1]["distance"] == near(0));
}

TEST_CASE("a number's groups are its quarters, and its flips hold as printed") {
  const AuditFolder folder(100);
  const Json summary = folder.json(audit + "--group income --methods none");
  REQUIRE(summary["groups"].size() == 4);
  for (const Json& group : summary["groups"]) CHECK(group["rows"] == near(25, 4));
  for (const CsvRow& row : folder.table("rows.csv")) {
    const double lead = lead_of(row);
    const std::string way = lead > 0 ? "down by " : "up by ";
    REQUIRE(row.at("flipped_by:income").starts_with(way));
    const double step = std::stod(row.at("flipped_by:income").substr(way.size()));
    CHECK((lead > 0 ? step >= lead : step > -lead));
    CHECK(step == Approx(std::abs(lead)).epsilon(0.05));
  }
}

TEST_CASE("an audit is the same from a pipe, for any threads, and on standard output") {
  const AuditFolder folder(80);
  const std::string options = " --id id --group region --favourable yes";
  const std::string text =
      folder.text("audit lender.json --data people.csv --threads 1 --output one.csv" + options);
  CHECK(folder.text("audit lender.json --data people.csv --threads 3" + options) == text);
  CHECK(folder.shell("cat people.csv | explore audit lender.json --data - --csv" + options).out ==
        folder.read("one.csv"));
  CHECK_THAT(text, Contains("Of 80 rows, the model predicts") &&
                       Contains("All distances, shares, searches for recourse and SHAP values are exact.") &&
                       Contains("No input of the model is named region."));
  CHECK(folder.json("audit lender.json --data people.csv --rows 70-79,3")["rows"] == 11);
}

TEST_CASE("labels are not taken for bands of confidence") {
  const AuditFolder folder(1);
  folder.write("t.csv", "a,b,label\n0,0,0\n1,1,1\n");
  const Outcome outcome = folder.shell("explore audit sum.json --data t.csv --cuts 0.4,0.6 --json");
  CHECK(Json::parse(outcome.out)["errors"].is_null());
  CHECK_THAT(outcome.err, Contains("the labels are not used"));
}

TEST_CASE("a long file is its own background through a sample, which has its ranges and kinds") {
  const AuditFolder folder(1);
  std::string text = "a,b\n";
  for (int r = 0; r < 30'000; ++r) {
    const std::string a = r == 12'345 ? "-7" : r == 23'456 ? "9" : std::to_string(r % 3);
    text += a + "," + (r == 20'000 ? "0.5" : std::to_string(r % 2)) + "\n";
  }
  folder.write("long.csv", text);
  const std::string question = " unnamed.json --data long.csv --rows 4 --integer auto";
  const Json alone = folder.json("nearest" + question);
  CHECK(folder.json("audit" + question)["median_distance"] == near(alone["distance"]));
  const std::string said = folder.text("audit" + question + " --report page.html");
  CHECK_THAT(said, Contains("values in 5,0") && Contains("(a sample"));
  CHECK_THAT(folder.page("page.html")["audit"]["record"].dump(),
             Contains("an integer from -7 to 9") && Contains("a number from 0 to 1"));
}

TEST_CASE("the page records its inputs, lists every row and keeps users' text as text") {
  const AuditFolder folder(40);
  folder.write("odd.csv",
               "id,income,debt,sex,region\n=1+1,50,45,f,</script><b>\n\"a \"\"b\"\", c\",20,60,m,@here\n");
  (void)folder.text(
      "audit lender.json --data odd.csv --background people.csv --id id --group region --favourable yes "
      "--threshold 0.6 --fix debt --radius 5% --seed 3 --output rows.csv --report page.html");
  const Rows rows = folder.table("rows.csv");
  CHECK(rows.at(0).at("id") == "'=1+1");
  CHECK(rows.at(1).at("id") == "a \"b\", c");
  CHECK(rows.at(1).at("group:region") == "'@here");
  const Json page = folder.page("page.html");
  CHECK(page["auditRows"].size() == 2);
  CHECK(page["auditRows"][0][1] == "=1+1");
  CHECK(page["audit"]["groups"][0]["values"] == Json::array({"</script><b>", "@here"}));
  CHECK(page["rows"].size() == 2);
  CHECK_THAT(page["audit"]["limits"], Contains("debt held"));
  for (const Json& key : page["keys"])
    CHECK((key["layer"] == "counterfactual") == (key["text"].dump().find("debt held") != std::string::npos));

  std::map<std::string, std::string> record;
  for (const Json& entry : page["audit"]["record"]) record[entry[0]] = entry[1];
  for (const auto& [role, file] :
       {std::pair{"model", "lender.json"}, {"data", "odd.csv"}, {"background", "people.csv"}}) {
    CHECK(record[role] == file);
    CHECK(record[role + std::string(", SHA-256")] ==
          folder.shell(std::string("sha256sum ") + file).out.substr(0, 64));
  }
  CHECK(record["version"] + "\n" == folder.text("--version"));
  for (const auto& [option, value] : {std::pair{"--threshold", "0.6"},
                                      {"--fix", "debt"},
                                      {"--radius", "0.05"},
                                      {"--seed", "3"},
                                      {"--norm", "l2"},
                                      {"--engine", "auto"},
                                      {"--favourable", "yes"}})
    CHECK(record[option] == value);
}

TEST_CASE("a faulty audit is refused before any file is touched") {
  const AuditFolder folder;
  folder.write("rows.csv", "kept");
  folder.write("late.csv", folder.read("people.csv") + "P,much,1,f,north,no\n");
  folder.refuses("audit lender.json --data late.csv --output rows.csv", {"line 302", "much"});
  folder.refuses(audit + "--group caste", {"no column \"caste\"", "--group"});
  folder.refuses(audit + "--group id", {"more than 250 values"});
  folder.refuses(audit + "--group region=1:2", {"is not a number"});
  folder.refuses(audit + "--group sex=1", {"which is a category"});
  folder.refuses(audit + "--group debt=50:30", {"do not rise"});
  folder.refuses(audit + "--group debt=30,50", {"colons"});
  folder.refuses(audit + "--group sex,SEX", {"twice"});
  folder.refuses(audit + "--favourable maybe", {"no class \"maybe\""});
  folder.refuses(audit + "--target yes", {"--favourable"});
  folder.refuses(audit + "--report rows.csv", {"the same file"});
  folder.refuses(audit + "--report rows.csv.journal", {"the same file"});
  folder.refuses(audit + "--report nowhere/page.html", {"no folder"});
  folder.refuses(audit + "--report page.html --plot income,sex", {"category"});
  folder.refuses(audit + "--rows 300", {"300 rows"});
  folder.refuses(audit + "--resume", {"rows.csv.journal", "missing"});
  folder.refuses("audit lender.json --data people.csv --output people.csv", {"one of the inputs"});
  folder.refuses("audit lender.json --data people.csv --output score", {"--shap-output"});
  folder.refuses("audit lender.json --data people.csv --continuous all --resume", {"--output"});
  folder.refuses("audit lender.json --instance=1,2,f", {"--data"});
  CHECK(folder.read("rows.csv") == "kept");
}
