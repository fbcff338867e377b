#pragma once

#include "numbers.hpp"
#include "table.hpp"

// The small languages of the options' values.
namespace explore::cli {

[[nodiscard]] inline Names names_of(const Features& features) {
  Names names;
  for (const Feature<double>& feature : features) names.push_back(feature.name);
  return names;
}

[[nodiscard]] inline double number_in(std::string_view option, std::string_view text) {
  const std::optional<double> number = plain_number(trimmed(text));
  if (!number) fail(option, ": ", in_quotes(text), " is not a finite number. Write it like 0.25.");
  return *number;
}

[[nodiscard]] inline Index feature_in(std::string_view option, std::string_view name,
                                      const Features& features) {
  const Names names = names_of(features);
  const std::optional<std::size_t> found = find_name(names, trimmed(name));
  if (!found)
    fail(option, ": the model has no feature ", in_quotes(name), ". Its features are ", listed(names), ".");
  return static_cast<Index>(*found);
}

/// The features that an option names, each once and in the model's order.
[[nodiscard]] inline std::vector<Index> features_in(std::string_view option, const Names& lists,
                                                    const Features& features) {
  std::vector<Index> found;
  for (const std::string& list : lists) {
    for (const std::string& name : split_list(list)) found.push_back(feature_in(option, name, features));
  }
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

/// `A=VALUE`, or a bare VALUE, which has no feature.
struct Setting {
  Setting(std::string_view option, std::string_view text, const Features& features) : value(text) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string_view::npos) return;
    feature = feature_in(option, text.substr(0, equals), features);
    value = text.substr(equals + 1);
  }

  std::optional<Index> feature;
  std::string value;
};

/// Each feature's value in `VALUE,A=VALUE,...`: its own, else the bare one, else `otherwise`.
[[nodiscard]] inline Names value_for_each(std::string_view option, std::string_view list,
                                          const Features& features, std::string otherwise) {
  std::map<Index, std::string> own;
  int bare = 0;
  for (const std::string& item : list.empty() ? Names{} : split_list(list)) {
    const Setting setting(option, item, features);
    (setting.feature ? own[*setting.feature] : otherwise) = setting.value;
    if (!setting.feature && ++bare > 1) {
      fail(option, ": ", in_quotes(list), " has several values without a name. Use a decimal point, and ",
           "name the features that differ, as in 0.1,", features.front().name, "=0.2.");
    }
  }
  Names values(features.size(), otherwise);
  for (const auto& [feature, value] : own) values[feature] = value;
  return values;
}

/// The two sides of `LO:HI`. A single value is both.
[[nodiscard]] inline std::pair<std::string_view, std::string_view> sides_of(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return {text, text};
  return {trimmed(text.substr(0, colon)), trimmed(text.substr(colon + 1))};
}

/// `0-9,78`, in the order given. Empty text picks every row.
class RowList {
 public:
  RowList(std::string_view option, std::string_view text) : option_(option) {
    for (const std::string& item : text.empty() ? Names{} : split_list(text)) {
      const std::size_t dash = item.find('-');
      const std::optional<std::size_t> first = row_in(item.substr(0, dash));
      const std::optional<std::size_t> last =
          dash == std::string::npos ? first : row_in(item.substr(dash + 1));
      if (!first || !last || *first > *last) {
        fail(option, ": ", in_quotes(item),
             " is not a row or a rising span of rows. Write them like 0-9,78.");
      }
      spans_.emplace_back(*first, *last);
      last_ = std::max(last_, *last);
    }
  }

  [[nodiscard]] bool holds(std::size_t row) const {
    return spans_.empty() || std::any_of(spans_.begin(), spans_.end(), [&](const auto& span) {
             return span.first <= row && row <= span.second;
           });
  }
  [[nodiscard]] bool ends_before(std::size_t row) const { return !spans_.empty() && row > last_; }

  /// The listed rows out of `rows`, which rise and hold them all if the file, of `total` rows, does.
  [[nodiscard]] std::vector<Row> pick(const std::vector<Row>& rows, std::size_t total,
                                      std::string_view file) const {
    if (spans_.empty()) return rows;
    if (last_ >= total) {
      fail(option_, " asks for row ", last_, ", but ", file, " has ", counted(total, "row"),
           ". Count them from 0.");
    }
    std::vector<Row> picked;
    for (const auto& span : spans_) {
      const auto first = std::partition_point(rows.begin(), rows.end(),
                                              [&](const Row& row) { return *row.number < span.first; });
      picked.insert(picked.end(), first, first + static_cast<std::ptrdiff_t>(span.second - span.first + 1));
    }
    return picked;
  }

 private:
  static std::optional<std::size_t> row_in(std::string_view text) {
    text = trimmed(text);
    std::size_t row = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), row);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(row) : std::nullopt;
  }

  std::string_view option_;
  std::vector<std::pair<std::size_t, std::size_t>> spans_;
  std::size_t last_ = 0;
};

}  // namespace explore::cli
