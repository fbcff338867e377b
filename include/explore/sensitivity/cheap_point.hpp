#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

#include "explore/core/random.hpp"
#include "explore/regions/model_geometry.hpp"
#include "explore/sensitivity/changes.hpp"
#include "explore/sensitivity/missing_gaps.hpp"

namespace explore::detail {

/// Something to show for a search that gave out: an allowed point of a target class, found by running the
/// model on some rows and probes, and drawn back towards the instance. It proves nothing.
///
/// It comes after the search, so it steers no proof. It is not metered, since the budget is spent by then;
/// it runs the model about 2,000 times at most.
template <std::floating_point Scalar>
class CheapPoint {
 public:
  /// Whether a point of a target class will do.
  using Accepts = std::function<bool(Index target, const Vector<Scalar>& point)>;

  /// Of `goal` it reads the targets, the lead and the floor. All must outlive this.
  CheapPoint(const ModelGeometry<Scalar>& geometry, const ChangeSpace<Scalar>& space,
             const Query<Scalar>& goal, Accepts accepts = {})
      : geometry_(geometry),
        space_(space),
        goal_(goal),
        accepts_(std::move(accepts)),
        units_(space.one_hot),
        grouped_(space.x.size()),
        has_baseline_(space.x.size()) {
    for (std::size_t g = 0; g < space.one_hot.size(); ++g) {
      for (const Index i : space.one_hot[g]) {
        grouped_[i] = true;
        has_baseline_[i] = space.may_be_all_zero[g];
      }
    }
    for (Index i = 0; i < space.x.size(); ++i) {
      if (!grouped_[i] && !std::isnan(space.x[i])) units_.push_back({i});
    }
    home_ = allowed_near(space.x);
  }

  /// `rows` may be empty. Of the result, only the point and what describes it are set.
  [[nodiscard]] Hit<Scalar> find(const Matrix<Scalar>& rows) {
    const std::vector<Vector<Scalar>> probes = list_probes();
    const auto start = [&](Index n) {
      return allowed_near(n < rows.rows() ? Vector<Scalar>(rows.row(n)) : probes[n - rows.rows()]);
    };
    std::vector<std::pair<Scalar, Index>> order;
    const Index row_stride = rows.size() / most_values + 1;
    for (Index n = 0; n < rows.rows() + std::ssize(probes);
         n += n + row_stride <= rows.rows() ? row_stride : 1)
      order.emplace_back(space_.distance(start(n)), n);
    std::sort(order.begin(), order.end());
    // The nearest one by one, and then a sample of the rest.
    const Index stride = std::ssize(order) / (most_tries / 2) + 1;
    for (Index k = 0; k < std::ssize(order) && starts_ < most_starts; k += k < most_tries / 2 ? 1 : stride)
      try_from(start(order[k].second));
    return best_;
  }

 private:
  static constexpr Index most_tries = 1024;      ///< Rows and probes to classify.
  static constexpr Index most_values = 1 << 20;  ///< Of a larger background, only some rows are read.
  static constexpr int most_starts = 4;          ///< Those of a target class to draw back.
  static constexpr int runs_for_a_start = 256;
  static constexpr int random_probes = 64;
  static constexpr int bisections = 10;

  using Unit = std::vector<Index>;  ///< What counts as one change: a feature, or a one-hot group.

  [[nodiscard]] bool is_number(Index i) const {
    return !grouped_[i] && !space_.is_category[i] && !std::isnan(space_.x[i]);
  }

  [[nodiscard]] bool is_allowed(Index i, Scalar value) const {
    const std::vector<Scalar>& codes = space_.other_codes[i];
    const bool is_inside = space_.box.lower[i] <= value && value <= space_.box.upper[i];
    const bool must_be_whole = space_.is_integer[i] && space_.box.lower[i] < space_.box.upper[i];
    if (value != space_.x[i] && !grouped_[i] && gap_around(value, space_.missing_values[i])) return false;
    if (must_be_whole && value != std::round(value)) return false;
    if (space_.steps[i] > 0 && value != space_.grid(i).nearest(value)) return false;
    return is_inside || std::count(codes.begin(), codes.end(), value) > 0;
  }

  [[nodiscard]] bool is_allowed(const Unit& unit, const Vector<Scalar>& z) const {
    const auto count = [&](Scalar value) {
      return std::count_if(unit.begin(), unit.end(), [&](Index i) { return z[i] == value; });
    };
    const bool is_one_hot = count(1) == 1 && count(0) + 1 == std::ssize(unit);
    const bool is_baseline = has_baseline_[unit.front()] && count(0) == std::ssize(unit);
    if (grouped_[unit.front()] && !is_one_hot && !is_baseline) return false;
    return std::all_of(unit.begin(), unit.end(), [&](Index i) { return is_allowed(i, z[i]); });
  }

  /// Numbers are moved into their limits. What is still not allowed gets the instance's value.
  [[nodiscard]] Vector<Scalar> allowed_near(const Vector<Scalar>& wanted) const {
    const auto limited = [&](Index i, Scalar value) {
      const Scalar lower = space_.box.lower[i];
      const Scalar upper = space_.box.upper[i];
      if (!(space_.is_discrete(i) && lower < upper)) return std::min(std::max(value, lower), upper);
      const StepGrid<Scalar> grid = space_.grid(i);
      return std::min(std::max(grid.nearest(value), grid.first_from(lower, true)),
                      grid.first_from(upper, false));
    };
    Vector<Scalar> z = space_.x;
    for (const Unit& unit : units_) {
      for (const Index i : unit) z[i] = is_number(i) ? limited(i, wanted[i]) : wanted[i];
      if (is_allowed(unit, z)) continue;
      for (const Index i : unit) z[i] = limited(i, space_.x[i]);
    }
    return z;
  }

  /// Each feature alone at its ends, halfway there, or at its other categories; and seeded points of the box.
  [[nodiscard]] std::vector<Vector<Scalar>> list_probes() const {
    std::vector<Vector<Scalar>> probes;
    for (Index i = 0; i < home_.size() && std::ssize(probes) < most_tries / 4; ++i) {
      std::vector<Scalar> values = space_.other_codes[i];
      for (const Scalar end : {space_.box.lower[i], space_.box.upper[i]}) {
        if (is_number(i) && end != home_[i]) values.insert(values.end(), {std::midpoint(home_[i], end), end});
      }
      values.resize(std::min<std::size_t>(values.size(), random_probes));
      for (const Scalar value : values) probes.emplace_back(home_)[i] = value;
    }
    Random random(0);
    for (int n = 0; n < random_probes; ++n) {
      Vector<Scalar>& probe = probes.emplace_back(home_);
      for (const Index i : varying_axes(space_.box))
        probe[i] = std::lerp(space_.box.lower[i], space_.box.upper[i], static_cast<Scalar>(random.uniform()));
    }
    return probes;
  }

  /// The target that z has, or -1. It does not count the changes.
  [[nodiscard]] Index target_at(const Vector<Scalar>& z) const {
    if (!std::all_of(units_.begin(), units_.end(), [&](const Unit& unit) { return is_allowed(unit, z); }))
      return -1;
    if (!keeps_all(space_.rules, z)) return -1;
    Vector<Scalar> scores = geometry_.scores(z);
    const Index winner = argmax(scores);
    const Scalar top = std::exchange(scores[winner], -infinity<Scalar>);
    const bool is_wanted = std::count(goal_.targets.begin(), goal_.targets.end(), winner) > 0;
    const bool is_clear = top >= goal_.floor && top - scores.maxCoeff() >= goal_.lead;
    return is_wanted && is_clear && (!accepts_ || accepts_(winner, z)) ? winner : -1;
  }

  /// The cheapest first.
  [[nodiscard]] std::vector<Unit> changes_of(const Vector<Scalar>& z) const {
    std::vector<std::pair<Scalar, Unit>> by_cost;
    for (const Unit& unit : units_) {
      Scalar cost = 0;
      for (const Index i : unit) cost += space_.cost(i, z[i]);
      if (cost > 0) by_cost.emplace_back(cost, unit);
    }
    std::sort(by_cost.begin(), by_cost.end());
    std::vector<Unit> changes;
    for (auto& [cost, unit] : by_cost) changes.push_back(std::move(unit));
    return changes;
  }

  [[nodiscard]] Index surplus_changes(const Vector<Scalar>& z) const {
    return std::max<Index>(std::ssize(changes_of(z)) - space_.max_changes, 0);
  }

  [[nodiscard]] Vector<Scalar> without(const Unit& unit, Vector<Scalar> z) const {
    for (const Index i : unit) z[i] = home_[i];
    return z;
  }

  void try_from(Vector<Scalar> z) {
    if (starts_with_surplus_ >= most_starts) {  // Drawing back has not helped, so only the largest stay.
      const std::vector<Unit> changes = changes_of(z);
      for (Index k = 0; k + space_.max_changes < std::ssize(changes); ++k) z = without(changes[k], z);
    }
    if (target_at(z) < 0) return;
    runs_left_ = runs_for_a_start;
    if (surplus_changes(z) > 0) drop_changes(z);
    if (surplus_changes(z) > 0) {
      ++starts_with_surplus_;
      if (starts_with_surplus_ > most_starts) ++starts_;
      return;
    }
    ++starts_;
    draw_back(varying_axes(space_.box), z);
    drop_changes(z);
    const std::vector<Unit> changes = changes_of(z);
    for (auto unit = changes.rbegin(); unit != changes.rend() && runs_left_ > 0; ++unit) draw_back(*unit, z);
    if (space_.distance(z) >= best_.distance) return;
    best_.to_class = argmax(geometry_.scores(z));
    best_.distance = space_.distance(z);
    best_.point = best_.inside = z;
    best_.normal.setZero(z.size());
  }

  /// Takes `trial` for z if it has a target class too.
  bool take(Vector<Scalar> trial, Vector<Scalar>& z) {
    if (runs_left_ == 0) return false;
    --runs_left_;
    if (target_at(trial) < 0) return false;
    z = std::move(trial);
    return true;
  }

  void drop_changes(Vector<Scalar>& z) {
    for (const Unit& unit : changes_of(z)) {
      if (runs_left_ > 0) take(without(unit, z), z);
    }
  }

  /// Bisects the share of their change that these features keep.
  void draw_back(const std::vector<Index>& features, Vector<Scalar>& z) {
    const Vector<Scalar> far = z;
    Interval<Scalar> share{0, 1};
    for (int step = 0; step < bisections; ++step) {
      const Scalar middle = std::midpoint(share.lower, share.upper);
      Vector<Scalar> trial = far;
      for (const Index i : features) {
        if (!is_number(i)) continue;
        trial[i] = std::lerp(home_[i], far[i], middle);
        if (space_.is_discrete(i) && far[i] != home_[i]) trial[i] = space_.grid(i).nearest(trial[i]);
      }
      if (space_.direction(trial) == space_.direction(z) || take(std::move(trial), z)) {
        share.upper = middle;
      } else {
        share.lower = middle;
      }
    }
  }

  const ModelGeometry<Scalar>& geometry_;
  const ChangeSpace<Scalar>& space_;
  const Query<Scalar>& goal_;
  Accepts accepts_;
  std::vector<Unit> units_;
  std::vector<bool> grouped_;
  std::vector<bool> has_baseline_;  ///< Whether the feature's group may be all 0.
  Vector<Scalar> home_;             ///< The allowed point that is nearest to the instance.
  Hit<Scalar> best_;
  int starts_ = 0;
  int starts_with_surplus_ = 0;
  int runs_left_ = 0;
};

}  // namespace explore::detail
