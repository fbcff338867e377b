#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "explore/study/audit/distances.hpp"
#include "explore/study/audit/plan.hpp"
#include "explore/study/audit/statistics.hpp"

namespace explore::detail {

/// A decision is called fragile if less of its neighbourhood than this keeps its class.
inline constexpr double fragile_below = 0.75;

[[nodiscard]] inline double distance_found(const AuditRow& row) {
  return row.distance.value.value_or(infinity<double>);
}

/// Gathers an AuditTally.
class RowCounter {
 public:
  /// Both must outlive this.
  RowCounter(const AuditPlan& plan, ScratchFile& file)
      : plan_(&plan), class_counts_(plan.classes().size()), distances_(file), costs_(file) {}

  void add(const AuditRow& row) {
    ++rows_;
    ++class_counts_[row.class_index];
    const double stays = row.stays.value.value();
    fragile_.add(stays < fragile_below);
    stays_.add(stays);
    if (row.distance.status) add_distance(row.distance, distances_);
    if (row.true_class) errors_.add(row.true_class != row.class_index);
    if (!plan_->favourable) return;
    const bool is_favoured = row.class_index == plan_->favourable;
    favoured_.add(is_favoured);
    if (row.true_class == plan_->favourable) {
      wrongly_refused_.add(!is_favoured);
    } else if (row.true_class) {
      wrongly_favoured_.add(is_favoured);
    }
    if (row.recourse.status) access_.add(row.recourse.value.has_value());
    if (row.recourse.status == Status::none) ++without_recourse_;
    if (row.recourse.value) add_distance(row.recourse, costs_);
  }

  [[nodiscard]] const Distances& distances() const { return distances_; }

  [[nodiscard]] AuditTally tally() const {
    return {.rows = rows_,
            .class_counts = class_counts_,
            .favoured = favoured_.rate(),
            .errors = errors_.rate(),
            .wrongly_refused = wrongly_refused_.rate(),
            .wrongly_favoured = wrongly_favoured_.rate(),
            .fragile = fragile_.rate(),
            .mean_stays = stays_.mean(),
            .median_distance = distances_.median(),
            .access = access_.rate(),
            .without_recourse = without_recourse_,
            .median_cost = costs_.median()};
  }

 private:
  static void add_distance(const AuditFigure& figure, Distances& all) {
    const double found = figure.value.value_or(infinity<double>);
    const bool is_proven = figure.status == Status::exact || figure.status == Status::none;
    all.add(is_proven ? found : figure.lower.value_or(0), found);
  }

  const AuditPlan* plan_;
  std::size_t rows_ = 0;
  std::vector<std::size_t> class_counts_;
  RateCounter favoured_, errors_, wrongly_refused_, wrongly_favoured_, fragile_, access_;
  std::size_t without_recourse_ = 0;
  MeanOfShares stays_;
  Distances distances_, costs_;
};

/// Gathers a GroupComparison.
class GroupCounter {
 public:
  /// All must outlive this.
  GroupCounter(const AuditPlan& plan, const GroupColumn& column, ScratchFile& file)
      : plan_(&plan), column_(&column), file_(&file) {}

  void add(const AuditRow& row, const GroupEntry& entry) {
    const GroupColumn::Order order = column_->order_of(entry.value);
    auto group = groups_.find(order);
    if (group == groups_.end()) {
      if (!column_->feature) warn_of_twins(entry.value);
      if (column_->cuts.empty()) check_count(entry.value);
      group = groups_.emplace(order, Group{entry.value, RowCounter(*plan_, *file_)}).first;
    }
    group->second.rows.add(row);
    if (entry.flips) group->second.flipped.add(*entry.flips);
  }

  [[nodiscard]] GroupComparison comparison() const {
    GroupComparison result{.column = column_->name};
    for (const auto& [order, group] : groups_)
      result.groups.push_back({group.rows.tally(), group.value, {}, group.flipped.rate()});
    if (result.groups.empty() || !plan_->favourable) return result;
    // A handful of rows may have any rate, so the highest is not taken at its word.
    const auto is_below = [](const AuditGroup& a, const AuditGroup& b) {
      return a.favoured.lower < b.favoured.lower;
    };
    const auto best = std::max_element(result.groups.begin(), result.groups.end(), is_below);
    if (best->favoured.count == 0) return result;
    result.reference = best - result.groups.begin();
    for (AuditGroup& group : result.groups) group.favoured_ratio = ratio_of(group.favoured, best->favoured);
    best->favoured_ratio.lower = best->favoured_ratio.upper = 1;
    return result;
  }

 private:
  struct Group {
    Value value;
    RowCounter rows;
    RateCounter flipped{};
  };

  /// Before a new group is added.
  void check_count(const Value& value) const {
    constexpr std::size_t most_readable = 30;
    const bool is_a_number = column_->has_numbers() || (!column_->feature && plain_number(text_of(value)));
    if (!is_a_number) return;
    const std::string message =
        concat(column_->name, " has more than ", groups_.size(), " values, and each is a group. ",
               "For bands, give ", plan_->inquiry->names.option("group"), " cuts for it.");
    if (groups_.size() > most_groups) fail(message);
    if (groups_.size() == most_readable) warn(plan_->study.data(), message);
  }

  void warn_of_twins(const Value& value) const {
    const std::string text = text_of(value);
    const std::optional<double> number = plain_number(text);
    for (const auto& [order, group] : groups_) {
      const std::string other = text_of(group.value);
      if (folded(other) != folded(text) && (!number || plain_number(other) != number)) continue;
      warn(plan_->study.data(),
           concat(column_->name, " has both ", in_quotes(other), " and ", in_quotes(text),
                  ", which count as two groups. If they are one, spell them alike."));
      return;
    }
  }

  const AuditPlan* plan_;
  const GroupColumn* column_;
  ScratchFile* file_;
  std::map<GroupColumn::Order, Group> groups_;
};

/// Gathers an AuditSummary, but for what `verify` says.
class Tallies {
 public:
  explicit Tallies(std::shared_ptr<const AuditPlan> plan)
      : plan_(std::move(plan)),
        all_(*plan_, file_),
        features_(plan_->features().size()),
        shap_sums_(features_.size()) {
    for (const GroupColumn& column : plan_->groups) groupings_.emplace_back(*plan_, column, file_);
  }
  /// Its parts point at its file.
  Tallies(const Tallies&) = delete;
  Tallies& operator=(const Tallies&) = delete;

  void add(const AuditRow& row) {
    for (std::size_t g = 0; g < groupings_.size(); ++g) groupings_[g].add(row, row.groups[g]);
    all_.add(row);
    if (lies_outside_the_ranges(row)) ++outside_ranges_;
    if (row.distance.status == Status::bounded) ++inexact_distances_;
    if (row.stays.status != Status::exact) ++inexact_shares_;
    if (row.shap_trust.status == Status::estimated || row.reasons_trust.status == Status::estimated)
      ++sampled_shap_;
    if (row.recourse.status == Status::bounded || row.recourse.status == Status::estimated)
      ++inexact_recourse_;
    if (row.agrees) agreement_.add(*row.agrees);

    const auto band =
        std::upper_bound(band_edges.begin(), band_edges.end(), *row.stays.value) - band_edges.begin();
    ++band_rows_[band];
    if (row.true_class) band_errors_[band].add(row.true_class != row.class_index);

    for (std::size_t i = 0; i < row.shap.size(); ++i) shap_sums_[i] += std::abs(row.shap[i]);
    if (row.leading_feature) ++features_[*row.leading_feature].leads;
    if (!row.reasons.empty()) ++features_[row.reasons.front().feature].main_reason;

    // A row on a split is at no distance, though the other side may be a sliver. So the share comes first.
    most_fragile_.emplace(std::pair(*row.stays.value, distance_found(row)), row);
    if (most_fragile_.size() > most_listed) most_fragile_.erase(std::prev(most_fragile_.end()));
  }

  [[nodiscard]] AuditSummary summary() const {
    AuditSummary result{all_.tally()};
    result.plan = plan_;
    result.outside_ranges = outside_ranges_;
    result.inexact_distances = inexact_distances_;
    result.inexact_shares = inexact_shares_;
    result.inexact_recourse = inexact_recourse_;
    result.sampled_shap = sampled_shap_;
    result.agreement = agreement_.rate();
    for (const double size : error_sizes()) result.flips.push_back(all_.distances().within(size));
    for (std::size_t b = 0; b < band_rows_.size(); ++b) {
      result.bands.push_back({.from = b == 0 ? 0 : band_edges[b - 1],
                              .to = b == band_edges.size() ? 1 : band_edges[b],
                              .rows = band_rows_[b],
                              .errors = band_errors_[b].rate()});
    }
    for (const auto& [fragility, row] : most_fragile_) result.most_fragile.push_back(row);
    result.features = features_;
    for (std::size_t i = 0; plan_->inquiry->shap && result.rows > 0 && i < features_.size(); ++i)
      result.features[i].mean_shap = shap_sums_[i] / static_cast<double>(result.rows);
    for (const GroupCounter& grouping : groupings_) result.groupings.push_back(grouping.comparison());
    return result;
  }

 private:
  static constexpr std::size_t most_listed = 20;
  static constexpr std::array band_edges{0.5, 0.6, fragile_below, 0.9, 0.99};

  [[nodiscard]] bool lies_outside_the_ranges(const AuditRow& row) const {
    for (std::size_t i = 0; i < row.instance.size(); ++i) {
      const Feature<double>& feature = plan_->features()[i];
      const auto* value = std::get_if<double>(&row.instance[i]);
      if (value != nullptr && has_axis(feature) && (*value < feature.min || *value > feature.max))
        return true;
    }
    return false;
  }

  /// 1, 2 and 5 times three powers of ten: up to half a range, or in raw units, up to the distances found.
  [[nodiscard]] std::vector<double> error_sizes() const {
    if (!plan_->inquiry->nearest) return {};
    const double greatest = all_.distances().greatest_finite();
    const bool is_raw = plan_->inquiry->request.units == Units::raw && greatest > 0;
    const int top = is_raw ? static_cast<int>(std::floor(std::log10(greatest))) : -1;
    std::vector<double> sizes;
    for (int power = top - 2; power <= top; ++power) {
      for (const int digit : {1, 2, 5}) sizes.push_back(plain_number(concat(digit, "e", power)).value_or(0));
    }
    return sizes;
  }

  std::shared_ptr<const AuditPlan> plan_;
  ScratchFile file_;
  RowCounter all_;
  std::vector<GroupCounter> groupings_;
  std::size_t outside_ranges_ = 0;
  std::size_t inexact_distances_ = 0;
  std::size_t inexact_shares_ = 0;
  std::size_t inexact_recourse_ = 0;
  std::size_t sampled_shap_ = 0;
  RateCounter agreement_;
  std::array<std::size_t, band_edges.size() + 1> band_rows_{};
  std::array<RateCounter, band_edges.size() + 1> band_errors_{};
  std::vector<FeatureTally> features_;
  std::vector<double> shap_sums_;
  std::multimap<std::pair<double, double>, AuditRow> most_fragile_;  ///< Ties keep the table's order.
};

}  // namespace explore::detail
