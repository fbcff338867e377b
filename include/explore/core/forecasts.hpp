#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <vector>

namespace explore::detail {

/// Whether a search would take well over `work`, by Knuth's estimate. probe(enough) follows one random path
/// down the search's tree, takes each node on it for all of that depth, and may stop once that makes
/// `enough`. Probes are right on average, and mostly too low. The highest is left out, since it could
/// outweigh the rest.
template <std::invocable<double> Probe>
[[nodiscard]] bool is_out_of_reach(double work, const Probe& probe) {
  constexpr int probes = 32;
  constexpr double benefit_of_doubt = 3;
  const double enough = benefit_of_doubt * work * probes;
  double sum = 0;
  double highest = 0;
  for (int n = 0; n < probes && sum - highest < enough; ++n) {
    const double found = probe(enough);
    sum += found;
    highest = std::max(highest, found);
  }
  return sum - highest >= enough;
}

/// Foresees when bounds will be narrow enough, taking their gap to fall as a power of the work.
class Narrowing {
 public:
  /// `work` is all so far, in any unit.
  void note(double work, double gap) { history_.push_back({work, gap}); }

  /// The work at which the gap reaches `width`, at the rate since the work was half of the latest. Infinite
  /// if it has not fallen since. At least one note has been made.
  [[nodiscard]] double work_to_reach(double width) const {
    const Note& now = history_.back();
    if (now.gap <= width) return now.work;
    Note then{now.work / 2, 1};
    for (const Note& note : history_) then = note.work <= now.work / 2 ? note : then;
    if (!(now.gap < then.gap && then.work > 0)) return HUGE_VAL;
    const double power = std::log(then.gap / now.gap) / std::log(now.work / then.work);
    return now.work * std::pow(now.gap / width, 1 / power);
  }

 private:
  struct Note {
    double work;
    double gap;
  };
  std::vector<Note> history_;
};

}  // namespace explore::detail
