#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "explore/study/inquiry.hpp"

namespace explore::detail {

/// Feature i of a point in the user's terms.
[[nodiscard]] inline Value user_value(const Features<double>& features, const Row& row,
                                      const Vector<double>& point, Index i) {
  if (std::isnan(point[i])) return {};
  if (features[i].kind != FeatureKind::category) return point[i];
  const std::size_t k = category_of(features[i], point[i]);
  if (k < features[i].categories.size()) return features[i].categories[k];
  const auto own = row.new_categories.find(i);
  return own == row.new_categories.end() ? "a new category" : own->second;
}

/// A Grouping, checked against a study. It puts each row into a group.
class GroupColumn {
 public:
  /// `asked` must outlive this.
  GroupColumn(const Inquiry& asked, const Grouping& given)
      : name(given.column), cuts(given.cuts), features_(&asked.model().features()) {
    const std::string option = asked.names.option("group");
    const auto is_finite = [](double cut) { return std::isfinite(cut); };
    if (!std::all_of(cuts.begin(), cuts.end(), is_finite) ||
        std::adjacent_find(cuts.begin(), cuts.end(), std::greater_equal()) != cuts.end())
      fail(option, ": the cuts of ", in_quotes(name), " do not rise. Give finite numbers, the least first.");
    if (const auto found = find_feature(asked.names.feature_names(), name)) {
      feature = static_cast<Index>(*found);
      name = asked.names.feature_names()[*found];
      for (const OneHotGroup& group : one_hot_groups(*features_)) {
        if (std::count(group.columns.begin(), group.columns.end(), *feature) > 0) one_hot = group;
      }
      if (one_hot) name = name_of_the_group(*one_hot);
      const bool is_a_number = has_axis((*features_)[*feature]);
      if (!is_a_number && !cuts.empty())
        fail(option, " gives cuts for ", in_quotes(name), ", which is a category. Leave them out.");
      if (is_a_number && cuts.empty()) {
        if (asked.background().rows() == 0)
          fail(option, ": without a background, ", in_quotes(name), " has no groups. Give it cuts.");
        cuts = quartiles_if_many(asked.background().col(*feature));
      }
    }
    for (const std::string& other : feature ? Names() : asked.names.feature_names()) {
      if (is_the_stem(name, other)) namesakes.push_back(other);
    }
    for (std::size_t k = 0; !cuts.empty() && k <= cuts.size(); ++k) bands_.push_back(band_name(k));
  }

  std::string name;
  std::vector<double> cuts;
  std::optional<Index> feature;
  std::optional<OneHotGroup> one_hot;  ///< A column of a one-hot group stands for the group.

  Names namesakes;  ///< If it is no feature, those that look like its dummies.

  /// Whether it is a feature that can change within its range.
  [[nodiscard]] bool can_vary() const {
    return feature &&
           (!has_axis((*features_)[*feature]) || (*features_)[*feature].min < (*features_)[*feature].max);
  }

  /// Whether its values are numbers, and no texts.
  [[nodiscard]] bool has_numbers() const {
    return feature && has_axis((*features_)[*feature]) && cuts.empty();
  }

  /// `x` is the row as the model reads it.
  [[nodiscard]] Value value_of(const Row& row, const Vector<double>& x) const {
    if (one_hot) return x(one_hot->columns).hasNaN() ? Value() : level_name(one_hot->level_of(x));
    const auto cell = row.group_cells.find(name);
    if (!feature && cell == row.group_cells.end()) {
      fail(in_quotes(name), " is no feature of the model, and the row has no such cell. Read the rows with ",
           "Data::reader(source, groups).");
    }
    Value value = feature ? user_value(*features_, row, x, *feature) : cell->second;
    const auto* number = std::get_if<double>(&value);
    if (number == nullptr || cuts.empty()) return value;
    return bands_[std::lower_bound(cuts.begin(), cuts.end(), *number) - cuts.begin()];
  }

  [[nodiscard]] std::string level_name(Index level) const {
    return level == OneHotGroup::baseline ? "all at 0" : (*features_)[level].name;
  }

  /// Groups are listed by this: numbers and bands rising, then texts, and last the missing value.
  using Order = std::tuple<bool, double, std::string>;
  [[nodiscard]] Order order_of(const Value& value) const {
    const std::string text = text_of(value);
    const auto band = std::find(bands_.begin(), bands_.end(), text);
    const double place = band != bands_.end() ? static_cast<double>(band - bands_.begin())
                                              : plain_number(text).value_or(infinity<double>);
    return {std::holds_alternative<std::monostate>(value), place, text};
  }

 private:
  static constexpr std::string_view separators = "_=";

  /// As "region" is of "region_north".
  [[nodiscard]] static bool is_the_stem(std::string_view stem, std::string_view column) {
    return column.size() > stem.size() && separators.find(column[stem.size()]) != std::string_view::npos &&
           folded(column.substr(0, stem.size())) == folded(stem);
  }

  /// Its columns' longest stem, or else the first one's name.
  [[nodiscard]] std::string name_of_the_group(const OneHotGroup& group) const {
    const std::string& first = (*features_)[group.columns.front()].name;
    for (std::size_t size = first.size(); size > 0; --size) {
      const auto has_it = [&](Index i) {
        return is_the_stem(std::string_view(first).substr(0, size), (*features_)[i].name);
      };
      if (std::all_of(group.columns.begin(), group.columns.end(), has_it)) return first.substr(0, size);
    }
    return first;
  }

  [[nodiscard]] static std::vector<double> quartiles_if_many(const Vector<double>& column) {
    constexpr std::ptrdiff_t most_own_groups = 12;
    std::vector<double> values(column.begin(), column.end());
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) return {};
    std::sort(values.begin(), values.end());
    std::vector<double> quartiles;
    for (const std::size_t quarter : {1, 2, 3})
      quartiles.push_back(values[(values.size() - 1) * quarter / 4]);
    quartiles.erase(std::unique(quartiles.begin(), quartiles.end()), quartiles.end());
    const bool has_many = std::unique(values.begin(), values.end()) - values.begin() > most_own_groups;
    return has_many ? quartiles : std::vector<double>();
  }

  [[nodiscard]] std::string band_name(std::size_t k) const {
    if (k == 0) return "up to " + written_out(cuts.front());
    if (k == cuts.size()) return "over " + written_out(cuts.back());
    return concat("over ", written_out(cuts[k - 1]), " to ", written_out(cuts[k]));
  }

  /// 100000, and not 1e+05.
  [[nodiscard]] static std::string written_out(double cut) {
    const bool is_whole = cut == std::round(cut) && std::abs(cut) < 1e15;
    return is_whole ? concat(static_cast<std::int64_t>(cut)) : concat(cut);
  }

  const Features<double>* features_;
  Names bands_;
};

}  // namespace explore::detail
