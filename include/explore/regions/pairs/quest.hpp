#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "explore/regions/model_geometry.hpp"
#include "explore/regions/pairs/pair_space.hpp"

namespace explore::detail::pairs {

/// A linear function of both runs' scores. It *holds* where it is at least 0, or if strict above 0.
struct Margin {
  std::array<std::vector<double>, 2> weights{};  ///< By run and score. Empty if a run plays no part.
  double constant = 0;
  bool is_strict = false;
  bool is_implied = false;  ///< By the others of its goal. It is there because it may be easier to refute.

  /// Whether it is the difference of one function between the runs, so that what they share cancels.
  [[nodiscard]] bool compares() const {
    const auto& [first, second] = weights;
    return std::equal(first.begin(), first.end(), second.begin(), second.end(),
                      [](double a, double b) { return a == -b; });
  }
  [[nodiscard]] bool holds_at(double value) const { return is_strict ? value > 0 : value >= 0; }

  /// Holds just where this does not.
  [[nodiscard]] Margin negated() const {
    Margin opposite{weights, -constant, !is_strict};
    for (std::vector<double>& of_run : opposite.weights) {
      for (double& weight : of_run) weight = -weight;
    }
    return opposite;
  }
};

/// A pair meets a goal if all its margins hold. The pair's *worth* is the least of them.
using Goal = std::vector<Margin>;

/// The two runs' geometries. The second is null where there is only one run, and may be the first.
using Runs = std::array<const ModelGeometry<double>*, 2>;

/// A pair at which the models were run.
struct Trial {
  Spot spot{};
  double worth = -infinity<double>;  ///< For the goal that it meets, or else that it is worth most for.
  Index goal = 0;
  bool meets_it = false;

  [[nodiscard]] bool beats(const Trial& other) const {
    return meets_it != other.meets_it ? meets_it : worth > other.worth;
  }
};

/// What a search looks for, and the best that has been found. Nothing counts until the models have confirmed
/// it.
class Quest {
 public:
  enum class Aim {
    any,       ///< A pair that meets a goal.
    any_fall,  ///< The same, of goals for which some pair of neighbours will do if any pair does.
    greatest,  ///< The pair of the greatest worth. It passes `least`, and falls short by `tolerance` at most.
  };

  /// The first three must outlive this.
  Quest(const PairSpace& space, const Runs& runs, const std::vector<Goal>& goals, Aim aim,
        double tolerance = 0, double least = 0)
      : space_(&space), runs_(runs), goals_(&goals), aim_(aim), tolerance_(tolerance), least_(least) {}

  [[nodiscard]] const std::vector<Goal>& goals() const { return *goals_; }
  [[nodiscard]] Aim aim() const { return aim_; }
  [[nodiscard]] bool wants_greatest() const { return aim_ == Aim::greatest; }
  [[nodiscard]] double tolerance() const { return tolerance_; }
  [[nodiscard]] const Trial& best() const { return best_; }
  [[nodiscard]] bool is_over() const { return !wants_greatest() && best_.meets_it; }

  /// The worth that a pair must reach to matter.
  [[nodiscard]] double level() const { return wants_greatest() ? std::max(least_, best_.worth) : 0; }
  /// Whether pairs at which the margin is at most `bound` are of no use.
  [[nodiscard]] bool rules_out(const Margin& margin, double bound) const {
    return wants_greatest() ? bound <= level() + tolerance_ : bound <= 0 && !margin.holds_at(bound);
  }

  /// Runs the models at a spot, and keeps it if it is the best so far.
  Trial offer(const Spot& spot) {
    if (!space_->is_a_pair(spot)) return {spot};
    for (const Side side : both_runs) {
      if (runs_[side] != nullptr) scores_[side] = runs_[side]->scores(space_->point(spot, side));
    }
    // A fall must stand out from the rounding of the scores that it is taken from.
    const double rounding =
        aim_ == Aim::any_fall ? zero_tolerance<double> / 4 * scores_[first_run].cwiseAbs().maxCoeff() : 0;
    Trial trial;
    for (Index g = 0; g < std::ssize(goals()); ++g) {
      Trial of_goal{.worth = infinity<double>, .goal = g, .meets_it = !wants_greatest()};
      for (const Margin& margin : goals()[g]) {
        const double value = latest_value_of(margin);
        of_goal.worth = std::min(of_goal.worth, value);
        of_goal.meets_it = of_goal.meets_it && margin.holds_at(value - rounding);
      }
      if (of_goal.beats(trial)) trial = of_goal;
    }
    trial.spot = spot;
    if (trial.beats(best_)) best_ = trial;
    return trial;
  }

  /// At the last pair that was offered.
  [[nodiscard]] double latest_value_of(const Margin& margin) const {
    std::array<double, 2> sums{};  // Apart, so that equal runs cancel exactly.
    for (const Side side : both_runs) {
      const std::vector<double>& weights = margin.weights[side];
      for (Index k = 0; k < std::ssize(weights) && k < scores_[side].size(); ++k)
        sums[side] += weights[k] * scores_[side][k];
    }
    return (sums[first_run] + sums[second_run]) + margin.constant;
  }

 private:
  const PairSpace* space_;
  Runs runs_;
  const std::vector<Goal>* goals_;
  Aim aim_;
  double tolerance_;
  double least_;
  Trial best_;
  std::array<Vector<double>, 2> scores_;
};

/// Books a search's work on a meter, in operations of about a nanosecond. Its own limit does not depend on
/// the clock.
class Labour {
 public:
  static constexpr double operations_a_second = 1e9;
  static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

  explicit Labour(Meter& meter, std::int64_t limit = unlimited)
      : meter_(meter), work_(meter), limit_(limit) {}

  /// @throws GaveOut, for `outlook` if the limit is passed.
  void charge(std::int64_t operations) {
    work_.charge(operations);
    if (done() > limit_) throw GaveOut(StopReason::outlook);
  }

  [[nodiscard]] Meter& meter() const { return meter_; }
  [[nodiscard]] std::int64_t done() const { return work_.operations(); }
  /// The operations that a proof may foresee and still go on. Infinite unless the budget is thrifty.
  [[nodiscard]] double patience() const { return meter_.patience() * operations_a_second; }

 private:
  Meter& meter_;
  BatchedMeter work_;
  std::int64_t limit_;
};

/// How a search ended. Unless it stopped, the quest's best is the greatest, or meets a goal if any pair does.
struct Outcome {
  double bound = -infinity<double>;  ///< On the worth of the pairs that it left open.
  Stop stopped_by{};
  std::int64_t operations = 0;

  void leave_open(double worth_at_most, StopReason why) {
    bound = std::max(bound, worth_at_most);
    stopped_by = graver(stopped_by, why);
  }
};

}  // namespace explore::detail::pairs
