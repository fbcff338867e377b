#pragma once

#include <functional>

#include "explore/present/batch_summary.hpp"
#include "explore/present/layout.hpp"
#include "explore/present/phrases.hpp"

namespace explore {

EXPLORE_INLINE void BatchSummary::add(const Answer& answer) {
  using namespace detail;
  if (answer.agrees) ++compared_;
  if (answer.agrees.value_or(false)) ++agreeing_;
  if (!answer.probabilities) return;
  const Telling told(answer);
  if (told.asked.request.question != Question::explain) return;
  inquiry_ = answer.inquiry;
  ++rows_;
  if (!answer.nearest) return add_by_share(answer);
  const bool is_exact =
      answer.probabilities->status == Status::exact && answer.nearest->status != Status::bounded;
  if (!is_exact) ++inexact_;
  if (!answer.nearest->boundary) return;
  const BoundaryPoint<double>& boundary = *answer.nearest->boundary;
  std::string leading;
  if (boundary.distance > 0) {
    const Index i = argmax(told.shares_of_range(boundary.direction));
    ++leads_[i];
    leading = told.feature_names[i];
  }
  fragile_.emplace(boundary.distance, Names{concat(answer.row.number.value_or(rows_ - 1)), told.predicted(),
                                            rounded(boundary.distance), told.classes[boundary.to_class],
                                            percent(answer.probabilities->probabilities[answer.class_index]),
                                            leading, is_exact ? "" : "not exact"});
  if (fragile_.size() > most_listed) fragile_.erase(std::prev(fragile_.end()));
}

/// A model that can only be run has no distance to a boundary.
EXPLORE_INLINE void BatchSummary::add_by_share(const Answer& answer) {
  using namespace detail;
  const double share = answer.probabilities->probabilities[answer.class_index];
  fragile_.emplace(share, Names{concat(answer.row.number.value_or(rows_ - 1)), Telling(answer).predicted(),
                                percent(share)});
  if (fragile_.size() > most_listed) fragile_.erase(std::prev(fragile_.end()));
}

EXPLORE_INLINE std::string BatchSummary::text() const {
  using namespace detail;
  if (compared_ == 0) return fragility_text();
  return concat(fragility_text(), "\nThe answers agree with the table's own in ", agreeing_, " of ",
                counted(compared_, "row"), ".\n");
}

EXPLORE_INLINE std::string BatchSummary::fragility_text() const {
  using namespace detail;
  if (rows_ < 2) return "";
  if (!inquiry_->nearest) return shares_text();
  const std::string title = concat("\nSummary of ", counted(rows_, "row"),
                                   inexact_ == 0 ? ", with exact distances and shares.\n"
                                                 : concat(", ", inexact_, " of them not exact.\n"));
  if (fragile_.empty()) return title + section("No boundary was found for any of them.", "");
  std::vector<Names> fragile{{"row", "predicted", "distance", "to class", "stays in", "mostly by", "status"}};
  for (const auto& entry : fragile_) fragile.push_back(entry.second);
  return concat(title,
                section(concat("The most fragile decisions, by their distance to a boundary (",
                               units_in_words(inquiry_->request), "):"),
                        aligned("rlrlrll", fragile)),
                section("The features that most often decide, by moving furthest on the way to the boundary:",
                        leading_table()));
}

EXPLORE_INLINE std::string BatchSummary::shares_text() const {
  using namespace detail;
  std::vector<Names> fragile{{"row", "predicted", "stays in about"}};
  for (const auto& entry : fragile_) fragile.push_back(entry.second);
  return concat("\nSummary of ", counted(rows_, "row"), ", with estimated shares.\n",
                section("The most fragile decisions, by the share of the neighbourhood that keeps the class:",
                        aligned("rlr", fragile)));
}

EXPLORE_INLINE std::string BatchSummary::leading_table() const {
  using namespace detail;
  std::multimap<std::size_t, Index, std::greater<>> by_count;
  for (const auto& [i, count] : leads_) by_count.emplace(count, i);
  std::vector<Names> rows{{"feature", "rows", "share"}};
  for (const auto& [count, i] : by_count) {
    if (rows.size() > most_listed) break;
    rows.push_back({inquiry_->names.feature_names()[i], concat(count),
                    percent(static_cast<double>(count) / static_cast<double>(rows_))});
  }
  return aligned("lrr", rows);
}

}  // namespace explore
