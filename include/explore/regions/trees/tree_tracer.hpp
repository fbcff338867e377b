#pragma once

#include <algorithm>
#include <vector>

#include "explore/regions/model_geometry.hpp"
#include "explore/regions/trees/grid_forest.hpp"

namespace explore::detail {

/// Follows an ensemble's class along lines. Each leaf that a line meets adds its scores where it begins and
/// takes them away where it ends; running sums then give every step's scores.
template <std::floating_point Scalar>
class TreeTracer final : public Tracer<Scalar> {
 public:
  using Real = Working<Scalar>;

  TreeTracer(const TreeEnsemble<Scalar>& ensemble, const Box<Scalar>& box)
      : grid_(ensemble, box), at_(grid_.dimension()) {}

  Index classify(const Vector<Scalar>& x) override {
    add_leaves(x, -1, 0);
    return argmax(changes_.data(), grid_.classes());
  }

  bool trace(const Vector<Scalar>& x, Index feature, Interval<Scalar> span,
             std::vector<Stretch<Scalar>>& stretches) override {
    const Index axis = grid_.axis_of(feature);
    if (axis < 0) return false;
    const Index classes = grid_.classes();
    const std::int32_t last = grid_.whole()[axis].last;
    add_leaves(x, axis, last);
    stretches.clear();
    const Steps spanned{grid_.step_at(axis, span.lower), grid_.step_at(axis, span.upper)};
    for (Index step = 0; step <= spanned.last; ++step) {
      Real* scores = &changes_[step * classes];
      add_scaled(scores + classes, scores, Real(1), classes);
      if (step < spanned.first) continue;
      const Index winner = argmax(scores, classes);
      if (stretches.empty() || stretches.back().class_index != winner) stretches.push_back({0, winner});
      stretches.back().end = grid_.last_in(axis, step);
    }
    return true;
  }

 private:
  void add_leaves(const Vector<Scalar>& x, Index axis, std::int32_t last) {
    for (Index a = 0; a < grid_.dimension(); ++a) at_[a] = grid_.step_at(a, x[grid_.feature(a)]);
    changes_ = grid_.forest().constant;
    changes_.resize((last + 2) * grid_.classes());
    for (const std::int32_t root : grid_.forest().roots)
      add_leaves(&grid_.forest().nodes[root], axis, {0, last});
  }

  void add_leaves(const GridNode* node, Index axis, Steps steps) {
    while (!node->is_leaf()) {
      if (node->axis == axis) {
        add_leaves(node + 1, axis, {steps.first, node->cut});
        steps.first = node->cut + 1;
      }
      node += node->axis != axis && at_[node->axis] <= node->cut ? 1 : node->right;
    }
    const Index classes = grid_.classes();
    for (Index k = 0; k < classes; ++k) {
      changes_[steps.first * classes + k] += grid_.scores(*node)[k];
      changes_[(steps.last + 1) * classes + k] -= grid_.scores(*node)[k];
    }
  }

  Grid<Scalar> grid_;
  std::vector<std::int32_t> at_;
  std::vector<Real> changes_;
};

}  // namespace explore::detail
