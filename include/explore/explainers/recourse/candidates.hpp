#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "explore/sensitivity/switches.hpp"

namespace explore::detail {

/// A part of a ChangeSpace that may still hold a counterfactual.
template <std::floating_point Scalar>
struct Candidates {
  /// A list of limits, whose tail many parts share.
  struct Cut {
    LinearLimit<Scalar> limit;
    std::shared_ptr<const Cut> earlier;
  };

  Box<Scalar> box;
  std::vector<Index> targets;
  Scalar bound = 0;  ///< None of them that holds is nearer.
  std::size_t choices_made = 0;
  Index switched = 0;      ///< The choices that were changes.
  bool is_listed = false;  ///< Every number's way is to be decided before it is searched.
  std::shared_ptr<const Cut> cuts{};
  int cut_count = 0;
  Vector<Scalar> error{};  ///< Empty, or one that is within the margin of each of them.
  int errors_tried = 0;    ///< Since it was last cut.

  void cut(LinearLimit<Scalar> limit) {
    cuts = std::make_shared<const Cut>(Cut{std::move(limit), cuts});
    ++cut_count;
  }
};

/// The open parts of a search, the nearest first, and the ways to split one.
template <std::floating_point Scalar>
class CandidateQueue {
 public:
  using Part = Candidates<Scalar>;

  /// `space` must outlive this.
  explicit CandidateQueue(const ChangeSpace<Scalar>& space) : space_(space), switches_(space) {
    for (Index i = 0; i < space.x.size(); ++i) {
      if (!switches_.includes[i] && !space.is_category[i] && !std::isnan(space.x[i])) numbers_.push_back(i);
    }
  }

  /// Only nearer points matter from now on.
  void set_limit(Scalar limit) { limit_ = limit; }
  [[nodiscard]] Scalar limit() const { return limit_; }
  [[nodiscard]] Scalar least_bound() const { return open_.empty() ? infinity<Scalar> : open_.begin()->first; }
  [[nodiscard]] bool is_full() const { return open_.size() > most_values / (space_.x.size() + 16); }
  [[nodiscard]] const std::vector<Index>& numbers() const { return numbers_; }

  [[nodiscard]] Part pop() { return std::move(open_.extract(open_.begin()).mapped()); }

  void push(Part part) {
    if (narrow(part)) open_.emplace(part.bound, std::move(part));
  }

  /// Takes out of its box what is not allowed or too far. False if nothing is left.
  [[nodiscard]] bool narrow(Part& part) const {
    Box<Scalar>& box = part.box;
    if ((box.lower.array() > box.upper.array()).any()) return false;
    const Scalar least = space_.distance(space_.closest_in(box));
    if (std::max(least, part.bound) >= limit_) return false;
    const Scalar room = remainder(space_.norm, limit_, least);
    for (const Index i : numbers_) {
      const Scalar x = space_.x[i];
      if (box.lower[i] == x && box.upper[i] == x) continue;
      const Scalar own = space_.cost(i, std::clamp(x, box.lower[i], box.upper[i]));
      const Scalar reach = combine(space_.norm, room, own) / space_.weights[i] * Scalar(1.0001);
      box.lower[i] = space_.first_allowed(i, std::max(box.lower[i], x - reach), true);
      box.upper[i] = space_.first_allowed(i, std::min(box.upper[i], x + reach), false);
      if (box.lower[i] > box.upper[i]) return false;
    }
    const Index left = changes_left(part);
    if (left < 0) return false;
    for (const Index i : left == 0 ? undecided(box) : std::vector<Index>())
      box.lower[i] = box.upper[i] = space_.x[i];
    part.bound = std::max(part.bound, space_.distance(space_.closest_in(box)));
    return part.bound < limit_ && may_keep_all(space_.rules, box);
  }

  /// The numbers that may stay, and may also change.
  [[nodiscard]] std::vector<Index> undecided(const Box<Scalar>& box) const {
    std::vector<Index> open = numbers_;
    std::erase_if(open, [&](Index i) { return box.lower[i] == box.upper[i] || must_change(box, i); });
    return open;
  }

  [[nodiscard]] bool must_change(const Box<Scalar>& box, Index i) const {
    return space_.x[i] < box.lower[i] || space_.x[i] > box.upper[i];
  }

  [[nodiscard]] Index changes_left(const Part& part) const {
    Index changes = part.switched;
    for (Index i = 0; i < space_.x.size(); ++i) {
      if (!switches_.includes[i] && must_change(part.box, i)) ++changes;
    }
    return space_.max_changes - changes;
  }

  /// In how many ways its undecided numbers can stay, rise and fall.
  [[nodiscard]] double patterns(const Part& part) const {
    const std::vector<Index> open = undecided(part.box);
    std::vector<double> by_changes(std::min(changes_left(part), std::ssize(open)) + 1);
    by_changes[0] = 1;
    for (const Index i : open) {
      const int ways = (part.box.lower[i] < space_.x[i] ? 1 : 0) + (part.box.upper[i] > space_.x[i] ? 1 : 0);
      for (std::size_t k = by_changes.size() - 1; k > 0; --k) by_changes[k] += ways * by_changes[k - 1];
    }
    return std::accumulate(by_changes.begin(), by_changes.end(), 0.0);
  }

  [[nodiscard]] bool has_choices(const Part& part) const {
    return part.choices_made < switches_.choices.size();
  }

  /// Pushes a part for each value of the next category.
  void choose(const Part& part) {
    for (const auto& assignment : switches_.choices[part.choices_made]) {
      Part child = part;
      ++child.choices_made;
      if (switches_.assign(assignment, space_, child.box)) ++child.switched;
      push(std::move(child));
    }
  }

  /// Pushes those whose feature i lies outside the open interval `gap`. The part keeps the rest.
  void split_off(Part& part, Index i, Interval<Scalar> gap) {
    if (part.box.lower[i] <= gap.lower) {
      Part below = part;
      below.box.upper[i] = std::min(part.box.upper[i], gap.lower);
      push(std::move(below));
      part.box.lower[i] = std::nextafter(gap.lower, infinity<Scalar>);
    }
    if (part.box.upper[i] >= gap.upper) {
      Part above = part;
      above.box.lower[i] = std::max(part.box.lower[i], gap.upper);
      push(std::move(above));
      part.box.upper[i] = std::nextafter(gap.upper, -infinity<Scalar>);
    }
  }

  /// The part keeps those whose feature i stays, rises or falls as `value` does.
  void decide(Part& part, Index i, Scalar value) {
    const Scalar x = space_.x[i];
    Interval<Scalar> gap{std::nextafter(x, -infinity<Scalar>), std::nextafter(x, infinity<Scalar>)};
    if (value > x) gap = {x, infinity<Scalar>};
    if (value < x) gap = {-infinity<Scalar>, x};
    split_off(part, i, gap);
  }

 private:
  static constexpr std::size_t most_values = 1 << 23;

  const ChangeSpace<Scalar>& space_;
  Switches<Scalar> switches_;
  std::vector<Index> numbers_;
  std::multimap<Scalar, Part> open_;
  Scalar limit_ = infinity<Scalar>;
};

}  // namespace explore::detail
