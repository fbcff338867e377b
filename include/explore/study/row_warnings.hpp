#pragma once

#include <cmath>
#include <set>
#include <string>
#include <utility>

#include "explore/study/agreement.hpp"
#include "explore/study/inquiry.hpp"

namespace explore::detail {

/// How a message about a row begins.
[[nodiscard]] inline std::string place_of(const Row& row) {
  if (!row.number) return "";
  if (row.line == 0) return concat(row.table, row.table.empty() ? "" : ", ", "row ", *row.number, ": ");
  return concat(row.table, ", line ", row.line, " (row ", *row.number, "): ");
}

/// Warns of what is doubtful in a batch's rows and answers, once for each kind of doubt and feature.
class RowWarnings {
 public:
  /// `asked` must outlive this.
  explicit RowWarnings(const Inquiry& asked)
      : asked_(asked), features_(asked.model().features()), groups_(one_hot_groups(features_)) {}

  void note(const Row& row) {
    if (!row.doubt.empty() && is_first(Doubt::label)) say(row.doubt);
    note_categories(row);
    if (row.x.size() != std::ssize(features_)) return;
    note_groups(row);
    note_none(row);
    if (needs_ranges(asked_.request.question)) note_fractions(row);
    if (const AllowedChanges* allowed = asked_.allowed_changes()) note_limits(row, *allowed);
  }

  void note(const Answer& answer) {
    note(answer.row);
    if (answer.probabilities && answer.varied.empty() && is_first(Doubt::nothing_varies)) {
      const OptionNames& option = asked_.names.option;
      say(place_of(answer.row),
          "nothing varies in the neighbourhood, so its shares say nothing. Categories need ",
          option(asked_.names.switch_field()),
          ", an integer needs room to reach its next value (a flag takes ", option("radius"),
          " 1), and missing values stay.");
    }
    has_table_rows_ = has_table_rows_ || answer.row.number.has_value();
    if (!answer.agrees) return;
    ++compared_;
    all_of_first_class_ = all_of_first_class_ && agrees_in_first_class(answer.row.reference.value(), answer);
    if (*answer.agrees) return;
    if (differing_.empty())
      first_difference_ = place_of(answer.row) + difference_in_words(answer, asked_.model().classes());
    differing_.push_back(concat(answer.row.number.value_or(compared_ - 1)));
  }

  /// After the last answer.
  void finish() const {
    const Names& columns = asked_.study->data.options().check_against;
    if (!columns.empty() && has_table_rows_ && compared_ == 0)
      say("no row has a value in ", listed(columns),
          ", so nothing was compared. Fill in your framework's answers.");
    if (differing_.empty()) return;
    say("the answers differ from ", listed(columns), " in ", differing_.size(), " of ",
        counted(compared_, "row"), ": ", listed(differing_), ". The first is ", first_difference_,
        all_of_first_class_
            ? ". All would agree as confidences in the first class, so give those in the second."
            : ". Unless the threshold or the missing values differ, this file is not the model that was "
              "trained.");
  }

 private:
  enum class Doubt {
    label,
    new_category,
    loose_category,
    none,
    none_tried,
    not_one_hot,
    fraction,
    nothing_varies,
    own_level,
    rule_lacks_value
  };

  [[nodiscard]] bool is_first(Doubt doubt, Index feature = 0) {
    return warned_.emplace(doubt, feature).second;
  }

  template <class... Parts>
  void say(const Parts&... parts) const {
    warn(asked_.study->data, concat(parts...));
  }

  void note_categories(const Row& row) {
    for (const auto& [i, text] : row.new_categories) {
      if (!is_first(Doubt::new_category, i)) continue;
      say(place_of(row), in_quotes(text), " is not among the categories of ", features_.at(i).name, " (",
          listed(features_[i].categories), "). The model's rule for new categories applies.");
    }
    for (const auto& [i, text] : row.loose_categories) {
      if (!is_first(Doubt::loose_category, i)) continue;
      const Feature<double>& feature = features_.at(i);
      say(place_of(row), in_quotes(text), " is taken for the category ",
          in_quotes(feature.categories.at(category_of(feature, row.x[i]))), " of ", feature.name,
          ". The model's own framework would take it for a new one, so spell it as in training.");
    }
  }

  /// scikit-learn keeps None and NaN apart, as its last categories, but pandas saves both as an empty cell.
  void note_none(const Row& row) {
    for (Index i = 0; i < row.x.size(); ++i) {
      const Feature<double>& feature = features_[i];
      const Names& categories = feature.categories;
      if (!std::isnan(row.x[i]) || categories.empty() || categories.back() != "None") continue;
      if (warned_.contains({Doubt::none, i})) continue;  // Spares two runs of the model.
      if (only_runs(asked_.model()) && !is_first(Doubt::none_tried, i)) continue;  // Its runs are dear.
      Vector<double> as_none = row.x;
      as_none[i] = feature.code(categories.size() - 1);
      const Vector<double> scores = asked_.model().scores(row.x);
      if (asked_.model().scores(as_none).isApprox(scores) || !is_first(Doubt::none, i)) continue;
      say(place_of(row), feature.name, " is missing, which the model tells apart from its category None. ",
          "pandas saves both as an empty cell, so write None where that is meant.");
    }
  }

  void note_groups(const Row& row) {
    for (const OneHotGroup& group : groups_) {
      const Vector<double> values = row.x(group.columns);
      const bool is_a_level = values == group.switched(row.x, group.level_of(row.x))(group.columns);
      if (is_a_level || values.hasNaN() || !is_first(Doubt::not_one_hot, group.columns.front())) continue;
      say(place_of(row), "the group of ", features_[group.columns.front()].name,
          " is not a single 1 among zeros. Check the columns of ", asked_.names.option("one_hot"), ".");
    }
  }

  void note_fractions(const Row& row) {
    for (Index i = 0; i < row.x.size(); ++i) {
      const bool is_a_fraction = std::abs(row.x[i] - std::round(row.x[i])) > 0;
      if (features_[i].kind != FeatureKind::integer || !is_a_fraction || !is_first(Doubt::fraction, i))
        continue;
      say(place_of(row), features_[i].name, " is ", row.x[i],
          ", though it is an integer, and so moves to whole ", "values. If it is a number, name it with ",
          asked_.names.option("continuous"), ".");
    }
  }

  void note_limits(const Row& row, const AllowedChanges& allowed) {
    for (const auto& [i, codes] : allowed.levels) {
      const bool may_stay = std::isnan(row.x[i]) || std::count(codes.begin(), codes.end(), row.x[i]) > 0;
      if (may_stay || !is_first(Doubt::own_level, i)) continue;
      say(place_of(row), "its own category of ", features_[i].name, " is not among the levels, so ",
          asked_.counterfactual ? "a counterfactual must switch it"
                                : "no change of the numbers alone is allowed",
          ". To let it stay, add it to ", asked_.names.option("levels"), ".");
    }
    for (Index k = 0; k < std::ssize(allowed.require); ++k) {
      for (const LinearRule::Term& term : allowed.require[k].terms) {
        if (!std::isnan(row.x[term.feature]) || !is_first(Doubt::rule_lacks_value, k)) continue;
        say(place_of(row), features_[term.feature].name, " is missing, so the rule ",
            in_quotes(allowed.require[k].text), " does not apply. Fill in the value to have it kept.");
      }
    }
  }

  const Inquiry& asked_;
  const Features<double>& features_;
  std::vector<OneHotGroup> groups_;
  std::set<std::pair<Doubt, Index>> warned_;
  bool has_table_rows_ = false;
  std::size_t compared_ = 0;
  bool all_of_first_class_ = true;
  Names differing_;  ///< The rows' numbers.
  std::string first_difference_;
};

}  // namespace explore::detail
