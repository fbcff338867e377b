// What the terminal and the figure print must hold as printed, so these tests type it back into `predict`.

#include <iomanip>
#include <map>
#include <regex>

#include "cli/program.hpp"

namespace printed {

using program::Folder;
using Point = std::vector<double>;
using Words = std::vector<std::string>;

/// A right-aligned column of the table whose header holds `title`, which follows the column `before`.
Words column(const std::string& text, const std::string& before, const std::string& title) {
  std::smatch header;
  REQUIRE(std::regex_search(text, header, std::regex("\n(  feature[^\n]*?" + before + ")( +" + title + ")")));
  std::istringstream lines(header.suffix());
  Words cells;
  std::string line;
  std::getline(lines, line);
  while (std::getline(lines, line) && !line.empty()) {
    line.resize(header.length(1) + header.length(2), ' ');
    cells.push_back(std::regex_replace(line.substr(header.length(1)), std::regex("^ +| +$"), ""));
  }
  return cells;
}

/// Points, each with what is claimed of its class.
class Claims {
 public:
  void add(const std::string& source, const Point& x, bool keeps_class) {
    for (std::size_t i = 0; i < x.size(); ++i) rows_ << (i == 0 ? "" : ",") << std::setprecision(17) << x[i];
    rows_ << '\n';
    claims_.emplace_back(source, keeps_class);
  }

  void check(const Folder& folder, const std::string& model, const std::string& header, int own_class) const {
    folder.write("typed.csv", header + '\n' + rows_.str());
    const std::vector<program::Json> answers = folder.lines("predict " + model + " --data typed.csv");
    REQUIRE(answers.size() == claims_.size());
    for (std::size_t k = 0; k < answers.size(); ++k) {
      CAPTURE(claims_[k].first, answers[k]["instance"]);
      CHECK((answers[k]["class"] == own_class) == claims_[k].second);
    }
  }

 private:
  std::ostringstream rows_;
  std::vector<std::pair<std::string, bool>> claims_;
};

Point with_cells(Point x, const Words& cells) {
  REQUIRE(cells.size() == x.size());
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = cells[i].empty() ? x[i] : std::stod(cells[i]);
  return x;
}

void add_single_changes(const std::string& text, const Point& x, Claims& claims) {
  const Words down = column(text, "at the boundary", "alone, down by");
  const Words up = column(text, "alone, down by", "alone, up by");
  for (std::size_t i = 0; i < x.size(); ++i) {
    for (const auto& [cell, sign] : {std::pair{down.at(i), -1}, {up.at(i), 1}}) {
      if (cell == "-") continue;
      Point moved = x;
      moved[i] += sign * std::stod(cell);
      claims.add("alone", moved, false);
    }
  }
}

void add_anchor_corners(const std::string& text, const Point& x, Claims& claims) {
  const Words sides = column(text, "counterfactual", "anchor");
  for (unsigned corner = 0; corner < 1U << x.size(); ++corner) {
    Words cells;
    for (std::size_t i = 0; i < x.size(); ++i) {
      const bool is_upper = (corner >> i) % 2 == 1;
      const std::string& side = sides.at(i);
      cells.push_back(side == "any" ? "" : is_upper ? side.substr(side.rfind(' ') + 1) : side);
    }
    claims.add("anchor", with_cells(x, cells), true);
  }
}

void check_terminal(const std::string& model, const std::string& data, const std::string& header, int row) {
  const Folder folder;
  const std::string subject = model + " --data " + data + " --rows " + std::to_string(row);
  const program::Json answer = folder.json("predict " + subject);
  const std::string text =
      folder.text("explain " + subject + " --methods counterfactual,anchor --time-limit 0");
  CAPTURE(text);
  const auto x = answer["instance"].get<Point>();
  Words values = column(text, "", "value");
  for (std::string& value : values) value = value.substr(value.rfind(' ') + 1);
  CHECK(with_cells(x, values) == x);
  Claims claims;
  claims.add("boundary", with_cells(x, column(text, "value", "at the boundary")), false);
  claims.add("counterfactual", with_cells(x, column(text, "value", "counterfactual")), false);
  add_single_changes(text, x, claims);
  add_anchor_corners(text, x, claims);
  claims.check(folder, model, header, answer["class"]);
}

std::string first_line(const std::string& path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  return line.substr(0, line.find(",label"));
}

/// 3,000 neurons, each of which bends the scores within the unit square.
std::string wide_network() {
  program::Json hidden{{"activation", "relu"}};
  Point outputs;
  for (int j = 0; j < 3000; ++j) {
    const Point normal{std::cos(j), std::sin(j)};
    hidden["weights"].push_back(normal);
    hidden["bias"].push_back(0.01 * std::sin(7.0 * j) - (normal[0] + normal[1]) / 2);
    outputs.push_back(std::cos(3.0 * j * j));
  }
  // With this bias the boundary lies beyond where the neurons cross, so that no smaller box helps a search.
  const program::Json last{{"weights", {outputs}}, {"bias", {-0.7}}, {"activation", "identity"}};
  return R"({"features": [{"name": "a", "min": 0, "max": 1}, {"name": "b", "min": 0, "max": 1}], "layers": [)" +
         hidden.dump() + "," + last.dump() + "]}";
}

TEST_CASE("the terminal's changes and anchors hold as printed") {
  const std::string examples = EXPLORE_SOURCE_DIR "/examples/";
  const int row = GENERATE(range(0, 6));
  SECTION("for a network") {
    const std::string data = examples + "models/fetal_simulated.csv";
    check_terminal("fetal.json", data, first_line(data), row);
  }
  SECTION("for a forest") {
    const std::string data = examples + "forest/points.csv";
    check_terminal(examples + "forest/forest.onnx", data, first_line(data), row);
  }
}

TEST_CASE("the values that a figure holds give its class") {
  const Folder folder;
  folder.write("three.json", R"({"classes": ["no", "yes"], "features": [{"name": "a", "min": 0, "max": 1},
    {"name": "b", "min": 0, "max": 1}, {"name": "c", "min": 0, "max": 1}],
    "layers": [{"weights": [[1, 1, 1]], "bias": [-1.5], "activation": "identity"}]})");
  (void)folder.text(
      "explain three.json --instance=0.5,0.5,0.500000012 --methods none --plot a,b --svg f.svg");
  const std::string figure = folder.read("f.svg");
  CHECK_THAT(figure, Catch::Contains("is predicted yes"));
  std::smatch held;
  REQUIRE(std::regex_search(figure, held, std::regex("holds c[^0-9]+([0-9.]+)\\.<")));
  CHECK(folder.json("predict three.json --instance=0.5,0.5," + held.str(1))["label"] == "yes");
}

TEST_CASE("a small share of a wide range is printed as the amount that it is") {
  const Folder folder;
  const std::string kind = GENERATE("integer", "number");
  folder.write("pay.json",
               R"({"features": [{"name": "pay", "min": 0, "max": 1e7, "kind": ")" + kind +
                   R"("}], "layers": [{"weights": [[1]], "bias": [-30008.5], "activation": "identity"}]})");
  const std::string text = folder.text("nearest pay.json --instance=30000");
  CHECK_THAT(text, !Catch::Contains("hair") && !Catch::Contains("just over") && !Catch::Contains("<0.01%"));
  Claims claims;
  claims.add("boundary", with_cells({30000}, column(text, "value", "at the boundary")), false);
  add_single_changes(text, {30000}, claims);
  claims.check(folder, "pay.json", "pay", 0);
}

TEST_CASE("an estimate that is cut short says so") {
  const Folder folder;
  for (const std::string command : {"lime", "probabilities --gaussian 0.1"}) {
    CHECK_THAT(folder.text(command + " fetal.json --instance=135,0,58,53,1 --time-limit 1e-9"),
               Catch::Contains("--time-limit"));
  }
}

TEST_CASE("a feature that was not searched to the end is not ruled out") {
  const Folder folder;
  const std::string question = "nearest fetal.json --data fetal_instances.csv --rows 0 --time-limit 1e-9";
  const std::string text = folder.text(question);
  CHECK(column(text, "alone, down by", "alone, up by") == Words(5, "?"));
  // The second feature is at the foot of its range.
  CHECK(column(text, "value", "alone, down by") == Words{"?", "-", "?", "?", "?"});
  const program::Json answer = folder.json(question);
  CHECK(answer["featurewise"][0]["up_status"] == "bounded");
  CHECK(answer["featurewise_stopped_by"] == "time");
  CHECK(folder.json("nearest sum.json --instance=0.7,0.7")["featurewise"][0]["up_status"] == "none");
}

TEST_CASE("a search that gave up does not deny the changes that are listed beside it") {
  const Folder folder;
  folder.write("wide.json", wide_network());
  const std::string text = folder.text("nearest wide.json --instance=0.45,0.45 --time-limit 0");
  CHECK_THAT(text, Catch::Contains("limits on size") && !Catch::Contains("No change"));
  Claims claims;
  const Words up = column(text, "alone, down by", "alone, up by");
  claims.add("alone", {0.45 + std::stod(up.at(0)), 0.45}, false);
  claims.check(folder, "wide.json", "a,b", folder.json("predict wide.json --instance=0.45,0.45")["class"]);
}

TEST_CASE("the advice follows the reason for stopping") {
  const Folder folder;
  folder.write("wide.json", wide_network());
  for (const std::string command : {"regions", "probabilities", "nearest"}) {
    CAPTURE(command);
    // An estimate takes its share of the limit, however soon the proof gave up.
    const std::string limit = command == "probabilities" ? "5" : "0";
    const std::string wide = command + " wide.json --instance=0.45,0.45 --time-limit " + limit;
    CHECK(folder.json(wide)["stopped_by"] == "capacity");
    CHECK_THAT(folder.text(wide), !Catch::Contains("--time-limit"));

    const std::string hurried = command + " fetal.json --data fetal_instances.csv --rows 1 --time-limit 1e-9";
    CHECK(folder.json(hurried)["stopped_by"] == "time");
    CHECK(folder.json(hurried)["work"].contains("cells"));
    CHECK_THAT(folder.text(hurried), Catch::Contains("--time-limit"));

    const std::string easy = command + " diamond.json --instance=0.45,0.5";
    CHECK(folder.json(easy).at("stopped_by").is_null());
    CHECK(folder.json(easy).at("work").is_null());
    CHECK(folder.json(easy + " --work")["work"]["seconds"] > 0);
  }
}

}  // namespace printed
