#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "explore/regions/pairs/quest.hpp"

namespace explore::detail::pairs {

/// A search's way to bound a part of its cell, and to split it.
///
/// expand(part) lowers the part's `bound`, offers the quest some pairs, and returns the smaller parts that
/// may still matter, the most promising first. It returns nothing if it can neither settle the part nor split
/// it.
template <class Search>
concept Brancher = requires(Search search, typename Search::Part part) {
  { part.bound } -> std::convertible_to<double>;
  { search.expand(part) } -> std::same_as<std::optional<std::vector<typename Search::Part>>>;
  { search.bytes_of(part) } -> std::convertible_to<std::size_t>;
  { search.is_exact() } -> std::same_as<bool>;
};

/// Branch and bound, the highest bound first. That order lowers the bound fastest but is slow to reach single
/// pairs, so a share of the work goes to dives, each of which follows the most promising part to its end.
template <Brancher Search>
class Frontier {
 public:
  using Part = typename Search::Part;

  /// All must outlive this.
  Frontier(Search& search, const Quest& quest, Labour& labour)
      : search_(search), quest_(quest), labour_(labour) {}

  [[nodiscard]] Outcome run(std::vector<Part> roots) && {
    for (Part& root : roots) push(std::move(root));
    try {
      while (!open_.empty() && !quest_.is_over() && matters(highest())) {
        check_prospects();
        const std::int64_t before = labour_.done();
        const bool dives = std::isfinite(highest()) && dive_work_ <= before / dives_in_the_work;
        in_hand_ = std::move(open_.extract(open_.begin()).mapped());
        bytes_ -= search_.bytes_of(*in_hand_);
        const std::int64_t end_of_dive = before + std::max(before, least_work_of_a_dive);
        while (in_hand_) step(dives && labour_.done() < end_of_dive);
        if (dives) dive_work_ += labour_.done() - before;
      }
    } catch (const GaveOut& stop) {
      if (in_hand_) outcome_.leave_open(in_hand_->bound, stop.reason);
      if (!open_.empty()) outcome_.leave_open(highest(), stop.reason);
    }
    return quest_.is_over() || !matters(outcome_.bound) ? Outcome{} : outcome_;
  }

 private:
  static constexpr std::int64_t dives_in_the_work = 8;  ///< One part in so many.
  /// A dive may take this, or as much as all before it. A longer one would put off the forecast.
  static constexpr std::int64_t least_work_of_a_dive = 60'000'000;
  static constexpr std::size_t most_bytes = std::size_t{512} << 20;
  /// Of the greatest worth, where bounds never meet it.
  static constexpr double close_enough = 1e-4;
  /// Until so much work is done, the bounds say too little of what is to come.
  static constexpr double first_forecast = 0.2 * Labour::operations_a_second;
  /// A gap closes faster towards its end.
  static constexpr double benefit_of_doubt = 1.5;

  [[nodiscard]] double highest() const { return open_.begin()->first; }
  [[nodiscard]] bool matters(double bound) const {
    return quest_.wants_greatest() ? bound > quest_.level() + quest_.tolerance() : bound > -infinity<double>;
  }

  void push(Part part) {
    bytes_ += search_.bytes_of(part);
    const double bound = part.bound;
    open_.emplace(bound, std::move(part));
  }

  /// Expands the part in hand. In a dive, its first part takes its place.
  void step(bool dives) {
    std::optional<std::vector<Part>> parts = search_.expand(*in_hand_);
    if (!parts)
      outcome_.leave_open(in_hand_->bound,
                          search_.is_exact() ? StopReason::arithmetic : StopReason::tolerance);
    in_hand_.reset();
    if (!parts || quest_.is_over()) return;
    for (Part& part : *parts) {
      if (dives && !in_hand_) {
        in_hand_ = std::move(part);
      } else {
        push(std::move(part));
      }
    }
  }

  /// @throws GaveOut if more work is not worth it.
  void check_prospects() {
    if (bytes_ > most_bytes) throw GaveOut(StopReason::capacity);
    if (!quest_.wants_greatest()) return;
    if (!search_.is_exact() && highest() - quest_.level() <= close_enough * std::abs(quest_.level()))
      throw GaveOut(StopReason::tolerance);
    if (is_hopeless()) throw GaveOut(StopReason::outlook);
  }

  /// The bound tends to fall by a like amount each time that the work doubles.
  [[nodiscard]] bool is_hopeless() {
    const auto work = static_cast<double>(labour_.done());
    if (work < 2 * earlier_work_ || !std::isfinite(highest()) || !std::isfinite(labour_.patience()))
      return false;
    const double fall_a_doubling = (earlier_bound_ - highest()) / std::log2(work / earlier_work_);
    const double doublings_left = std::log2(labour_.patience() / work);
    earlier_work_ = work;
    earlier_bound_ = highest();
    return work >= first_forecast &&
           highest() - quest_.level() > benefit_of_doubt * fall_a_doubling * doublings_left;
  }

  Search& search_;
  const Quest& quest_;
  Labour& labour_;
  std::multimap<double, Part, std::greater<>> open_;
  std::optional<Part> in_hand_;
  std::size_t bytes_ = 0;
  std::int64_t dive_work_ = 0;
  Outcome outcome_;
  double earlier_work_ = first_forecast / 4;
  double earlier_bound_ = infinity<double>;
};

}  // namespace explore::detail::pairs
