#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "explore/core/compiled.hpp"
#include "explore/study/answer.hpp"

namespace explore {

/// What closes the explanation of several rows: the most fragile decisions, and the features that decide. Its
/// size does not grow with the rows.
class BatchSummary {
 public:
  /// The answers are to one request. Those of another question than `explain` count only for `agrees`.
  void add(const Answer& answer);
  /// Empty for fewer than two rows, unless they were checked against reference answers.
  [[nodiscard]] std::string text() const;

 private:
  static constexpr std::size_t most_listed = 10;

  void add_by_share(const Answer& answer);
  [[nodiscard]] std::string fragility_text() const;
  [[nodiscard]] std::string shares_text() const;
  [[nodiscard]] std::string leading_table() const;

  std::shared_ptr<const detail::Inquiry> inquiry_;
  std::size_t rows_ = 0;
  std::size_t inexact_ = 0;
  std::size_t compared_ = 0;
  std::size_t agreeing_ = 0;
  std::multimap<double, std::vector<std::string>>
      fragile_;                         ///< Lines of the table, by distance or else by share.
  std::map<Index, std::size_t> leads_;  ///< How often each feature moves furthest.
};

}  // namespace explore

#ifndef EXPLORE_COMPILED
#include "explore/present/batch_summary.ipp"
#endif
