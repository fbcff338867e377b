#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "explore/core/parallel.hpp"
#include "explore/properties/case.hpp"

namespace explore::detail::pairs {

/// Decides for each background row in the domain whether the property fails for it: whether some pair that
/// starts at the row violates it.
class FailingRows {
 public:
  /// `asked` and `meter` must outlive this.
  FailingRows(const Case& asked, Meter& meter, int threads)
      : asked_(asked),
        meter_(meter),
        threads_(meter.counts_cells() ? 1 : threads),
        findings_(asked.crowd.members.size()) {
    for (Index own = 0; own < std::ssize(asked.model.classes()) && !asked.property.ignores.empty(); ++own)
      goals_by_class_.push_back(asked.violations_from(own));
  }

  /// Fills in the result's rows. Every row gets a short search before any gets a longer one. Returns why some
  /// are undecided.
  [[nodiscard]] Stop run(Verification& result) {
    std::vector<std::size_t> open;
    for (std::size_t m = 0; m < findings_.size(); ++m) {
      if (asked_.crowd.members[m].is_in_domain) open.push_back(m);
    }
    for (const std::int64_t limit : limits) {
      const double work = static_cast<double>(limit) * static_cast<double>(open.size());
      if (limit != limits[0] && meter_.is_thrifty() && work > patience_for_hard_rows) break;
      parallel_for(open.size(), threads_, [&](std::size_t k) { decide(open[k], limit); });
      std::erase_if(open, [&](std::size_t m) { return !findings_[m].stopped_by; });
    }
    Stop stopped_by;
    for (std::size_t m = 0; m < findings_.size(); ++m) {
      stopped_by = graver(stopped_by, findings_[m].stopped_by);
      if (findings_[m].trial.meets_it) result.rows.push_back(asked_.crowd.members[m].row);
    }
    result.rows_undecided = std::ssize(open);
    return stopped_by;
  }

  /// After a run: up to `count` violations that start at a row, the clearest first.
  [[nodiscard]] std::vector<Trial> clearest(std::size_t count) const {
    std::multimap<double, const Spot*, std::greater<>> by_worth;
    for (const Finding& finding : findings_) {
      if (finding.trial.meets_it) by_worth.emplace(finding.trial.worth, &finding.trial.spot);
    }
    Quest quest = asked_.quest_for(asked_.violations());
    std::vector<Trial> trials;
    for (auto entry = by_worth.begin(); entry != by_worth.end() && trials.size() < count; ++entry)
      trials.push_back(quest.offer(*entry->second));
    return trials;
  }

 private:
  /// Of a row's search in each round, in operations.
  static constexpr std::array<std::int64_t, 4> limits{1 << 21, 1 << 24, 1 << 27, 1 << 30};
  static constexpr double patience_for_hard_rows = Labour::operations_a_second;
  static constexpr int steps_of_a_probe = 4;

  struct Finding {
    Trial trial{};  ///< Empty unless it fails.
    Stop stopped_by{};
  };

  void decide(std::size_t m, std::int64_t limit) {
    Finding& finding = findings_[m];
    if (!meter_.spend()) {
      finding.stopped_by = meter_.reason();
      return;
    }
    const PairSpace& space = asked_.space;
    const Spot row = space.on_all_axes(asked_.crowd.members[m].values);
    Cell cell = cell_of(row);
    std::copy(asked_.cell.begin() + space.trait_count(), asked_.cell.end(),
              cell.begin() + space.trait_count());
    finding.stopped_by.reset();
    if (space.rises() && row[space.low_axis()].is_level()) return;  // A missing value cannot be raised.

    const std::vector<Goal>& goals =
        goals_by_class_.empty() ? asked_.violations()
                                : goals_by_class_[predict(asked_.model, space.point(row, first_run))];
    Quest quest = asked_.quest_for(goals);
    if (!probe(row, cell, quest))
      finding.stopped_by = asked_.engine().search(cell, quest, meter_, limit).stopped_by;
    if (quest.is_over()) finding.trial = quest.best();
  }

  /// Tries some values of each free trait. Returns whether that was every pair.
  [[nodiscard]] bool probe(const Spot& row, const Cell& cell, Quest& quest) const {
    const PairSpace& space = asked_.space;
    for (Index a = space.trait_count(); a < space.axis_count(); ++a) {
      Spot spot = row;
      for (const Value value : spread_over(space.trait(a), cell[a], steps_of_a_probe)) {
        spot[a] = value;
        quest.offer(spot);
      }
    }
    return space.free().size() == 1 && !cell.back().has_numbers();
  }

  const Case& asked_;
  Meter& meter_;
  int threads_;
  std::vector<std::vector<Goal>> goals_by_class_;
  std::vector<Finding> findings_;  ///< By member of the crowd.
};

}  // namespace explore::detail::pairs
