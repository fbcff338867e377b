#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "explore/regions/network/exact_search.hpp"
#include "explore/regions/network/range_bounds.hpp"
#include "explore/regions/network/whole_splits.hpp"
#include "explore/regions/network/zonotope_bounds.hpp"

namespace explore::detail {

/// Clears a ball of all points of the target classes that are nearer than the best, in a network of hinges
/// and in L2 or L-infinity: branch and bound over the sides of neurons of any layer, depth first.
///
/// In each cell a LeadBound gives a cut, the cut narrows the neurons' ranges (RangeBounds), and those bound
/// the lead more tightly, until that is negative or falls too slowly. This only rules cells out. One whose
/// relaxation no split would tighten, as around the nearest point, goes to the ExactSearch.
template <std::floating_point Real>
class RelaxedSearch {
 public:
  /// Is told what share of the tree is done, if both parts of each split were equal.
  using MayGoOn = std::function<bool(double)>;
  /// Is shown a point that seems to be wanted, and improves the best one if it can.
  using TryPoint = std::function<void(const std::vector<Real>&)>;

  /// All but the last must outlive this. Only points of `grid` are wanted; unless that is empty, the norm is
  /// L2.
  RelaxedSearch(const ReducedNetwork<Real>& network, const LocalQuery<Real>& query,
                const WholeGrid<Real>& grid, Incumbent<Real>& best, ExactSearch<Real>& exact,
                BatchedMeter& work, TryPoint try_point)
      : whole_network_(network),
        query_(query),
        grid_(grid),
        best_(best),
        exact_(exact),
        work_(work),
        try_point_(std::move(try_point)) {}

  /// `radius` is finite. False if may_go_on said no.
  /// @throws GaveOut
  bool clear(Real radius, const MayGoOn& may_go_on) {
    Outcome outcome = Outcome::outgrown;
    while (outcome == Outcome::outgrown) {
      radius_ = std::min(radius, best_.distance());
      outcome = clear_ball(may_go_on);
    }
    return outcome == Outcome::cleared;
  }

  /// In all the balls so far.
  [[nodiscard]] std::int64_t cells() const { return cells_; }

 private:
  using Neurons = RangeBounds::Neurons;
  enum class Outcome { cleared, stopped, outgrown };

  struct Cell {
    Halfspaces<Real> box;
    RowBounds known;
    LeadMultipliers lead;
    RangeMultipliers ranges;
    double share = 1;  ///< Of the tree.
  };

  /// A point this much nearer than the ball's radius makes the splits so far poor ones, so it starts again.
  static constexpr Real outgrown_share = Real(0.85);
  /// Ranges are narrowed again while that takes the bound below this share of what it was.
  static constexpr float worthwhile_fall = 0.85F;
  static constexpr int most_rounds = 6;
  /// The multipliers carry over from cell to cell, so few passes do. More are cheaper than an exact search.
  static constexpr int usual_passes = 2;
  static constexpr int last_passes = 12;
  static constexpr int last_rounds = 8;
  /// A planar split also narrows every other range, so its gain is reckoned generously: by the range's width
  /// and not the chord's gap, and with this weight on its influence. Both were measured on trained networks.
  static constexpr float influence_weight = 2.4F;
  static constexpr float deep_weight = 0.85F;
  /// Beyond this, a waiting cell starts its multipliers afresh.
  static constexpr std::size_t max_bytes = std::size_t{1} << 27;

  [[nodiscard]] Real limit() const { return std::min(radius_, best_.distance_to_beat()); }
  [[nodiscard]] bool is_answered() const { return query_.any && best_.found(); }

  Outcome clear_ball(const MayGoOn& may_go_on) {
    Halfspaces<Real> box = query_.domain;
    if (is_answered() || !(best_.projection().distance_to_box(box) < limit())) return Outcome::cleared;
    best_.projection().confine(box, radius_);
    fold_to_ball(box);
    scaled_.assign(network_, query_, box, radius_);
    scaled_.write_steps(grid_, narrow_step, ball_);
    box.rows.clear();
    double done = 0;
    for (const Index target : query_.targets) {
      target_ = target;
      scaled_.aim(network_, target, query_.conditions(target, std::ssize(network_.outputs)));
      range_bounds_.prepare(scaled_);
      pass_cost_ = scaled_.products() / 2 + 64 * scaled_.size();
      plant_root(box);
      for (Index waiting = 0; waiting >= 0;) {
        if (is_answered()) return Outcome::cleared;
        if (limit() < outgrown_share * radius_) return Outcome::outgrown;
        if (!may_go_on(done)) return Outcome::stopped;
        ++cells_;
        if (std::ssize(stack_) < waiting + 2) stack_.resize(waiting + 2);
        Cell& cell = stack_[waiting];
        if (bound(cell)) {
          if (split(cell, stack_[waiting + 1])) {
            if (++waiting * cell.ranges.bytes() > max_bytes) cell.ranges = {};
            continue;
          }
          if (survives_last_rounds(cell) && !settle(cell, [&] { return may_go_on(done); }))
            return Outcome::stopped;
        }
        done += cell.share;
        --waiting;
      }
    }
    return Outcome::cleared;
  }

  /// Sets network_ to the neurons that bend within the ball, with their ranges there.
  void fold_to_ball(const Halfspaces<Real>& box) {
    const Index d = box.dimension();
    const auto range_of = [&](const Real* function) {
      work_.charge(network_.stride() * (network_.size() + 64) / 2);
      Interval<Real> range = box.range(function);
      if (query_.norm != Norm::l2) return range;
      Real square = 0;
      for (Index k = 0; k < d; ++k) {
        const Real slope = function[k] * (radius_ / query_.weights[k]);
        square += slope * slope;
      }
      range.lower = std::max(range.lower, function[d] - std::sqrt(square));
      range.upper = std::min(range.upper, function[d] + std::sqrt(square));
      return range;
    };
    zonotope_.reduce(whole_network_, {}, network_, range_of);
  }

  void plant_root(const Halfspaces<Real>& box) {
    if (stack_.empty()) stack_.emplace_back();
    Cell& root = stack_.front();
    root = {box, {scaled_.ranges(), {}}, {}, {}, 1 / static_cast<double>(query_.targets.size())};
    root.known.signs.assign(scaled_.neurons(), 0);
    root.lead.of_rows.assign(scaled_.neurons(), 0.5F);
    root.known.ranges.resize(scaled_.size(), {0, infinity<float>});
    root.known.signs.resize(scaled_.size(), 1);
    root.lead.of_rows.resize(scaled_.size(), 0);
  }

  float bound_lead(Cell& cell, int passes) {
    work_.charge(passes * pass_cost_);
    return lead_bound_.improve(scaled_, ball_, cell.known, cell.lead, passes);
  }

  bool narrow(Cell& cell, Neurons which) {
    return range_bounds_.narrow(scaled_, ball_, lead_bound_.cut(), which, cell.known, cell.ranges, work_);
  }

  /// Confines the cell's box to what is still wanted, and sets ball_ to it. False if nothing is left.
  bool focus(Cell& cell) {
    best_.projection().confine(cell.box, limit());
    grid_.round_inwards(cell.box);
    if (!(best_.projection().distance_to_box(cell.box) < limit())) return false;
    scaled_.write_ball(cell.box, limit() / radius_, ball_);
    return true;
  }

  /// False if the cell holds no wanted point.
  bool bound(Cell& cell) {
    if (!focus(cell)) return false;
    float lead = bound_lead(cell, usual_passes);
    for (int round = 0; round < most_rounds && !(lead < 0); ++round) {
      if (!grid_.empty() && drop_dear_values(scaled_, ball_, lead_bound_.dome(), cell.box) && !focus(cell))
        return false;
      if (!narrow(cell, Neurons::that_loosen)) return false;
      const float before = std::exchange(lead, bound_lead(cell, usual_passes));
      if (!(lead < worthwhile_fall * before)) break;
    }
    return !(lead < 0);
  }

  struct Pick {
    Index neuron = -1;
    float gain = 0;
  };

  /// The open neuron whose chord loosens the bound most. None if all together matter no more than rounding.
  [[nodiscard]] Pick loosest_neuron(const RowBounds& known) const {
    Pick loosest;
    float looseness = 0;
    for (Index j = 0; j < scaled_.neurons(); ++j) {
      if (!known.is_open(j)) continue;
      const auto [lower, upper] = known.ranges[j];
      const float gap = -known.chord_slope(j) * lower;
      const float weight =
          std::max(lead_bound_.cut().weights[j], 0.0F) + influence_weight * range_bounds_.influence()[j];
      looseness += weight * gap;
      const float gain = weight * (scaled_.row(j).is_planar() ? (upper - lower) / 4 : deep_weight * gap);
      if (gain > loosest.gain) loosest = {j, gain};
    }
    return looseness > lead_bound_.rounding() ? loosest : Pick{};
  }

  /// Makes `near` the part that holds the bound's best point, and leaves the other in `cell`. False if no
  /// split would help.
  bool split(Cell& cell, Cell& near) {
    const std::vector<float>& values = lead_bound_.values(scaled_);
    const auto is_met = [](float value) { return value > 0; };
    const bool is_real = std::all_of(values.begin() + scaled_.neurons(), values.end(), is_met);
    if (is_real) try_point_(scaled_.unscaled(lead_bound_.point().data(), query_.domain));
    const Pick pick = loosest_neuron(cell.known);
    if (!grid_.empty()) {
      // No neuron's side rules out a point that has the class.
      const float to_beat = is_real ? 0 : pick.gain;
      if (const auto whole = whole_split(scaled_, ball_, lead_bound_, grid_, cell.box, to_beat)) {
        cell.share /= 2;
        near = cell;
        whole->keep_near_side(near.box);
        whole->keep_far_side(cell.box);
        return true;
      }
    }
    if (pick.neuron < 0) return false;
    const bool is_on = values[pick.neuron] > 0;
    cell.share /= 2;
    cell.lead.of_rows[pick.neuron] = 0;
    near = cell;
    keep_side(near.known, pick.neuron, is_on);
    keep_side(cell.known, pick.neuron, !is_on);
    return true;
  }

  /// Tightens all that can be, which often spares the exact search, and always makes it shorter.
  bool survives_last_rounds(Cell& cell) {
    for (int round = 0; round < last_rounds; ++round) {
      if (bound_lead(cell, last_passes) < 0 || !narrow(cell, Neurons::all)) return false;
    }
    return !(bound_lead(cell, last_passes) < 0);
  }

  static void keep_side(RowBounds& known, Index j, bool is_on) {
    known.signs[j] = is_on ? 1 : -1;
    if (is_on) {
      known.ranges[j].lower = 0;
    } else {
      known.ranges[j].upper = 0;
    }
  }

  /// The exact search takes nothing on trust, so that what it finds outside the cell is right too. It gets
  /// the last cut, and for each neuron that keeps to one side it gets that side as a further limit.
  /// False if may_go_on() said no.
  bool settle(const Cell& cell, const std::function<bool()>& may_go_on) {
    std::vector<typename ExactSearch<Real>::Node> nodes(1);
    nodes.front().target = target_;
    ReducedNetwork<Real>& network = nodes.front().network;
    Halfspaces<Real>& polytope = nodes.front().polytope;
    polytope = {cell.box.lower, cell.box.upper, query_.domain.rows};
    std::vector<Real> limits;
    reducer_.reduce(network_, network, [&](Index j, const auto& neuron, const Real* row) {
      if (cell.known.is_open(j)) return Side::open;
      const bool is_on = cell.known.is_on(j);
      const Real sign = is_on ? 1 : -1;
      if (neuron.inputs == 0) polytope.add(row, sign);
      for (Index k = 0; k < network.stride() && neuron.inputs > 0; ++k) limits.push_back(sign * row[k]);
      return is_on ? Side::on : Side::off;
    });
    // Each folded neuron has left room for a row.
    std::copy(limits.begin(), limits.end(), network.output_row(std::ssize(network.outputs)));
    network.outputs.resize(network.outputs.size() + limits.size() / network.stride(), {.class_index = -1});
    network.shrink();
    polytope.add(scaled_.template unscaled_plane<Real>(lead_bound_.cut().plane()).data());
    std::vector<Real> hints(whole_network_.size());
    for (Index j = 0; j < network_.size(); ++j) hints[network_.neurons[j].id] = cell.lead.of_rows[j];
    exact_.set_hints(std::move(hints));
    Real proven = 0;
    return exact_.clear(std::move(nodes), radius_, proven, may_go_on);
  }

  const ReducedNetwork<Real>& whole_network_;
  const LocalQuery<Real>& query_;
  const WholeGrid<Real>& grid_;
  Incumbent<Real>& best_;
  ExactSearch<Real>& exact_;
  BatchedMeter& work_;
  TryPoint try_point_;
  Real radius_ = 0;
  Index target_ = 0;
  std::int64_t cells_ = 0;
  std::int64_t pass_cost_ = 0;
  ReducedNetwork<Real> network_;  ///< Right within radius_.
  BallNetwork scaled_;            ///< The same.
  ClippedBall ball_;              ///< Of the cell that is being bounded.
  std::vector<Cell> stack_;       ///< It only grows, so that cells reuse their buffers.
  ZonotopeBounds<Real> zonotope_;
  Reducer<Real> reducer_;
  LeadBound lead_bound_;
  RangeBounds range_bounds_;
};

}  // namespace explore::detail
