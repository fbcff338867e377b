#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

#include "program.hpp"

namespace program {

using CsvRow = std::map<std::string, std::string>;

/// A folder with a lender and its applicants, who are made up.
///   lender.json  "yes" where income - debt > 10, or for a man > 4. Both numbers lie between 0 and 100
///   people.csv   id, income, debt, sex, region (which the model does not read) and label
struct AuditFolder : Folder {
  explicit AuditFolder(int rows = 300) {
    write("lender.json", R"({"classes": ["no", "yes"], "features": [{"name": "income", "min": 0, "max": 100},
      {"name": "debt", "min": 0, "max": 100}, {"name": "sex", "kind": "category", "categories": ["f", "m"]}],
      "encoding": [{"feature": 0}, {"feature": 1}, {"feature": 2, "by_category": [-10, -4, 0]}],
      "layers": [{"weights": [[0.125, -0.125, 0.125]], "bias": [0], "activation": "identity"}]})");
    std::mt19937 random(7);
    std::string text = "id,income,debt,sex,region,label\n";
    for (int r = 0; r < rows; ++r) {
      const double income = 15.25 + static_cast<double>(random() % 70);
      const int debt = 15 + static_cast<int>(random() % 60);
      const char* sex = random() % 3 == 0 ? "f" : "m";
      const char* region = std::array{"north", "south", "east", ""}.at(random() % 4);
      const bool repays = income - debt + static_cast<double>(random() % 30) > 22;
      text += "P" + std::to_string(r) + "," + std::to_string(income) + "," + std::to_string(debt) + "," +
              sex + "," + region + "," + (repays ? "yes" : "no") + "\n";
    }
    write("people.csv", text);
  }

  /// A CSV file that an audit wrote, by column.
  [[nodiscard]] std::vector<CsvRow> table(const std::string& name) const {
    std::vector<std::vector<std::string>> lines{{""}};
    bool is_quoted = false;
    char before = 0;
    for (const char c : read(name)) {
      if (c == '"') {
        if (!is_quoted && before == '"') lines.back().back() += c;
        is_quoted = !is_quoted;
      } else if (c == ',' && !is_quoted) {
        lines.back().emplace_back();
      } else if (c == '\n' && !is_quoted) {
        lines.push_back({""});
      } else {
        lines.back().back() += c;
      }
      before = c;
    }
    std::vector<CsvRow> rows;
    for (std::size_t r = 1; r + 1 < lines.size(); ++r) {
      REQUIRE(lines[r].size() == lines[0].size());
      CsvRow& row = rows.emplace_back();
      for (std::size_t c = 0; c < lines[0].size(); ++c) row[lines[0][c]] = lines[r][c];
    }
    return rows;
  }

  /// The data of a page.
  [[nodiscard]] Json page(const std::string& name) const {
    const std::string text = read(name);
    const std::string opening = "type=\"application/json\">";
    const std::size_t start = text.find(opening) + opening.size();
    return Json::parse(text.substr(start, text.find("</script>", start) - start));
  }
};

inline double number(const CsvRow& row, const std::string& column) {
  return std::stod(row.at(column));
}

}  // namespace program
