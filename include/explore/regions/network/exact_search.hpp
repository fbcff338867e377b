#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "explore/geometry/ball_support.hpp"
#include "explore/geometry/whole_points.hpp"
#include "explore/regions/network/crown_bounds.hpp"
#include "explore/regions/network/descent.hpp"

namespace explore::detail {

/// Clears cells of all points of a target class that are nearer than the best: branch and bound in full
/// precision, nearest cell first. It serves every norm and activation, and is quick where few neurons bend.
///
/// Invariant: a node's polytope holds every point of its cell that has the target class and is nearer than
/// the best so far, and its network is right at those points. A linear upper bound on a condition cuts the
/// polytope; the smaller polytope narrows the neurons' ranges; and those give tighter cuts.
template <std::floating_point Real>
class ExactSearch {
 public:
  struct Node {
    Index target = 0;
    ReducedNetwork<Real> network;  ///< An output of no class is a limit, which must be at least 0.
    Halfspaces<Real> polytope;
    Index forced = -1;  ///< A neuron that is yet to be folded, and its side.
    Side side = Side::open;

    [[nodiscard]] std::size_t bytes() const {
      return sizeof(Node) + network.bytes() + polytope.rows.capacity() * sizeof(Real);
    }
  };

  /// All must outlive this. Only points of `grid` are wanted; unless that is empty, the norm is L2.
  ExactSearch(const LocalQuery<Real>& query, const WholeGrid<Real>& grid, const Engine& engine,
              Incumbent<Real>& best, Descent<Real>& descent, BatchedMeter& work)
      : query_(query),
        grid_(grid),
        d_(query.domain.dimension()),
        work_(work),
        best_(best),
        descent_(descent),
        solver_(solver_for(engine)),
        support_(*solver_, query.norm, query.weights),
        whole_points_(grid, query.weights, work) {
    if (descent_.is_smooth() && d_ > 0)
      widest_gap_ = Real(1e-7) * *std::max_element(query.weights.begin(), query.weights.end());
  }

  /// Only points nearer than this are still wanted.
  [[nodiscard]] Real limit() const {
    if (!best_.found()) return std::min(radius_, best_.distance());
    return std::min(radius_, best_.distance_to_beat() - gap());
  }

  /// Clears the part of `cells` within `radius`, given that they hold nothing nearer than `proven`, which it
  /// raises as it goes. It asks may_go_on() before each node, and returns false if that says no.
  /// @throws GaveOut
  bool clear(std::vector<Node> cells, Real radius, Real& proven, const std::function<bool()>& may_go_on) {
    radius_ = radius;
    open_.clear();
    diving_.clear();
    bytes_ = 0;
    for (Node& cell : cells) push(proven, std::move(cell));
    while (!(open_.empty() && diving_.empty())) {
      if (query_.any && best_.found()) return true;
      if (!may_go_on()) return false;
      if (diving_.empty()) {
        auto next = open_.extract(open_.begin());
        if (next.key() >= limit()) break;
        proven = std::max(proven, next.key());
        bytes_ -= next.mapped().bytes();
        expand(std::move(next.mapped()));
      } else {
        Node next = std::move(diving_.back());
        diving_.pop_back();
        expand(std::move(next));
      }
    }
    proven = std::max(proven, widest_gap_ > 0 ? limit() : std::min(radius_, best_.distance()));
    return true;
  }

  /// Slopes from 0 to 1 for the lines below the neurons, by id, that are nearly the best. Where the nearest
  /// point lies on a deep neuron's kink, slopes of 0 and 1 may both bring in chords that such a one avoids.
  void set_hints(std::vector<Real> slopes) { hints_ = std::move(slopes); }

  /// The least bound of a node that was too thin to halve. No clearing holds beyond that.
  [[nodiscard]] Real undecided() const { return undecided_; }

 private:
  static constexpr std::size_t max_bytes = std::size_t{1} << 27;
  /// More than a few are a plateau of near ties, which no search would get through.
  static constexpr int most_undecided = 32;

  std::unique_ptr<LinearSolver<Real>> solver_for(const Engine& engine) {
    auto solver = d_ > 0 ? EngineAccess::outside_solver<Real>(engine) : nullptr;
    return solver ? std::move(solver) : std::make_unique<DualSimplex<Real>>(&work_);
  }

  /// A smooth network's bounds never meet, so its search ends when they are this close.
  [[nodiscard]] Real gap() const {
    return std::clamp(Real(1e-4) * best_.distance(), widest_gap_ / 1024, widest_gap_);
  }

  /// When memory is short the search goes depth first, which needs no more.
  void push(Real bound, Node node) {
    if (bytes_ > max_bytes) {
      diving_.push_back(std::move(node));
    } else {
      bytes_ += node.bytes();
      open_.emplace(bound, std::move(node));
    }
  }

  void expand(Node node) {
    best_.projection().confine(node.polytope, limit());
    if (node.forced >= 0) {
      reducer_.reduce(node.network, spare_, [&](Index j, auto& /*neuron*/, const Real* /*row*/) {
        return j == node.forced ? node.side : Side::open;
      });
      std::swap(node.network, spare_);
      bounds_.relax(node.network);
      if (cut(node) >= limit()) return;
    }
    Real bound = 0;
    for (bool shrinking = true; shrinking;) {
      const Index open_before = node.network.size();
      if (!tighten(node)) return;
      if (node.network.size() == 0) return close(node);
      bound = cut(node);
      if (bound >= limit()) return;
      shrinking = 4 * node.network.size() < 3 * open_before;
    }
    const std::vector<Real> point = best_.projection().point();
    if (!find_blame(node)) return;
    if (grid_.empty()) descent_.try_beyond(node.target, point, bound);
    if (bound < limit()) descent_.try_within(node.target, point, node.polytope);
    if (bound < limit()) branch(std::move(node), bound, point);
  }

  /// Narrows every neuron's range, and folds those that have become linear. False if the node is empty.
  bool tighten(Node& node) {
    best_.projection().confine(node.polytope, limit());
    support_.focus(node.polytope, limit());
    bool empty = false;
    reducer_.reduce(node.network, spare_, [&](Index /*position*/, auto& neuron, const Real* row) {
      if (empty) return Side::off;
      work_.charge(16 * spare_.stride() * (spare_.size() + node.polytope.size() + 1));
      const Real enough = neuron.smooth != nullptr ? -infinity<Real> : -2 * zero_tolerance<Real>;
      const auto reach = [&](Real sign) {
        return support_.maximum(bounds_.above(spare_, row, neuron.inputs, sign), enough);
      };
      const auto side = [&] { return neuron.smooth != nullptr ? Side::open : side_of(neuron.range); };
      const bool mostly_off = neuron.range.upper < -neuron.range.lower;
      for (const bool upper : {mostly_off, !mostly_off}) {
        if (side() != Side::open) break;
        const Real end = reach(upper ? 1 : -1);
        empty = empty || std::isinf(end);
        if (upper) {
          neuron.range.upper = std::min(neuron.range.upper, end);
        } else {
          neuron.range.lower = std::max(neuron.range.lower, -end);
        }
      }
      if (neuron.range.lower > neuron.range.upper && neuron.smooth != nullptr)
        std::swap(neuron.range.lower, neuron.range.upper);
      if (empty) return Side::off;
      if (side() == Side::open) bounds_.relax(spare_.size(), neuron);
      return side();
    });
    std::swap(node.network, spare_);
    return !empty;
  }

  /// Adds the bounds on conditions that the polytope's nearest point breaks, and returns its distance.
  Real cut(Node& node) {
    const ReducedNetwork<Real>& network = node.network;
    for (int round = 0;; ++round) {
      work_.charge(64 * network.stride() * (network.size() + node.polytope.size() + 1));
      const Real bound = best_.projection().solve(node.polytope);
      if (bound >= limit() || round == (hints_.empty() ? 4 : 8)) return bound;
      const Real* point = best_.projection().point().data();
      network.run(point, state_, values_);
      Real worst = -zero_tolerance<Real>;
      cut_.clear();
      for (const Condition<Real>& condition : descent_.conditions(node.target)) {
        network.write_lead(node.target, condition.rival, condition.least, row_);
        if (dot(row_.data(), state_.data(), network.stride()) >= worst)
          continue;  // Its bounds are higher still.
        const auto consider = [&](const Real* slopes) {
          const Real* above = bounds_.above(network, row_.data(), network.size(), 1, slopes);
          if (const Real value = evaluate(above, point, d_); value < worst) {
            worst = value;
            cut_.assign(above, above + d_ + 1);
          }
        };
        consider(slopes_at_point(network, 1));
        if (hints_.empty()) {
          consider(nullptr);
        } else {
          for (const Real leeway : {Real(0.25), Real(0.05)}) consider(slopes_at_point(network, leeway));
        }
      }
      if (cut_.empty()) return bound;
      node.polytope.add(cut_.data());
    }
  }

  /// After a run: for each hinge, the slope of a line below it that is exact at that point. A neuron that
  /// reads others keeps within `leeway` of its hint.
  const Real* slopes_at_point(const ReducedNetwork<Real>& network, Real leeway) {
    slopes_.resize(network.size());
    for (Index j = 0; j < network.size(); ++j) {
      slopes_[j] = values_[j] > 0 ? 1 : 0;
      if (hints_.empty() || network.neurons[j].inputs == 0) continue;
      const Real hint = hints_[network.neurons[j].id];
      slopes_[j] = std::clamp(slopes_[j], hint - leeway, hint + leeway);
    }
    return slopes_.data();
  }

  /// A node with no open neuron is one projection.
  void close(Node& node) {
    for (Index k = 0; k < std::ssize(node.network.outputs); ++k) {
      if (node.network.outputs[k].class_index < 0) node.polytope.add(node.network.output_row(k));
    }
    for (const Condition<Real>& condition : descent_.conditions(node.target)) {
      node.network.write_lead(node.target, condition.rival, condition.least, row_);
      node.polytope.add(row_.data());
    }
    if (!grid_.empty()) {
      const auto offer = [&](const Halfspaces<Real>& part) {
        best_.offer_region(node.target, part, descent_.conditions(node.target), limit());
      };
      return whole_points_.search(
          node.polytope, [&] { return limit(); }, offer);
    }
    const Real before = best_.distance();
    if (best_.projection().solve(node.polytope) >= limit()) return;
    best_.offer_region(node.target, node.polytope, descent_.conditions(node.target), limit());
    if (best_.distance() < before && !descent_.is_smooth()) descent_.slide(node.target, best_.inside());
  }

  /// After cut: sets blame_ to how much each neuron's line loosens the conditions that the nearest point does
  /// not meet. False if one of them can hold nowhere in the node, which is how a plateau of ties is left.
  bool find_blame(const Node& node) {
    const ReducedNetwork<Real>& network = node.network;
    network.run(best_.projection().point().data(), state_, values_);
    support_.focus(node.polytope, limit());
    blame_.assign(network.size(), 0);
    for (const Condition<Real>& condition : descent_.conditions(node.target)) {
      network.write_lead(node.target, condition.rival, condition.least, row_);
      const Real value = dot(row_.data(), state_.data(), network.stride());
      if (value > zero_tolerance<Real>) continue;
      const Real* above = bounds_.above(network, row_.data(), network.size(), 1);
      for (Index j = 0; j < network.size(); ++j) {
        const Real weight = above[network.first() + j];
        // The line below a hinge is exact on one side, so it loosens far less than the chord above.
        const bool is_below = weight < 0 && network.neurons[j].smooth == nullptr;
        blame_[j] += std::abs(weight) * bounds_.line(j).error * (is_below ? Real(0.1) : 1);
      }
      const Real least = condition.strict ? zero_tolerance<Real> : -zero_tolerance<Real>;
      if (support_.maximum(above, least) <= least) return false;
    }
    return true;
  }

  /// The neuron to split. One that reads others passes its blame back to them, unless it is smooth or they
  /// are, and they blur it little: then a cut across its own direction helps more.
  Index pick(const ReducedNetwork<Real>& network) {
    Index best = -1;
    for (Index i = network.size() - 1; i >= 0; --i) {
      const auto& neuron = network.neurons[i];
      const Real* weights = network.row(i) + network.first();
      Real blur = 0;
      for (Index j = 0; j < neuron.inputs; ++j) blur += std::abs(weights[j]) * bounds_.line(j).error;
      const Real width = neuron.range.upper - neuron.range.lower;
      if (neuron.inputs == 0 || (descent_.is_smooth() && 8 * blur < width)) {
        if (best < 0 || blame_[i] >= blame_[best]) best = i;
        continue;
      }
      for (Index j = 0; j < neuron.inputs && blur > 0; ++j) {
        blame_[j] += blame_[i] * std::abs(weights[j]) * bounds_.line(j).error / std::max(blur, width / 2);
      }
    }
    return best;
  }

  void branch(Node node, Real bound, const std::vector<Real>& point) {
    const Index j = pick(node.network);
    const auto& neuron = node.network.neurons[j];
    const Real* above = bounds_.above(node.network, node.network.row(j), neuron.inputs, 1);
    std::vector<Real> plane(above, above + d_ + 1);
    const bool folds = neuron.inputs == 0 && neuron.smooth == nullptr;
    if (!folds && !halve(node, plane)) {
      undecided_ = std::min(undecided_, bound);
      if (++undecided_count_ > most_undecided) throw GaveOut(StopReason::arithmetic);
      return;
    }
    node.network.shrink();
    node.forced = folds ? j : -1;
    const Real near_sign = evaluate(plane.data(), point.data(), d_) > 0 ? 1 : -1;
    const auto offer = [&](Node child, Real sign) {
      child.side = sign > 0 ? Side::on : Side::off;
      child.polytope.add(plane.data(), sign);
      const Real own = sign == near_sign ? bound : best_.projection().solve(child.polytope);
      if (own < limit()) push(std::max(own, bound), std::move(child));
    };
    offer(node, -near_sign);
    offer(std::move(node), near_sign);
  }

  /// Moves a plane to the middle of the node. False if that is too thin to tell a tie from a lead.
  bool halve(const Node& node, std::vector<Real>& plane) {
    plane[d_] = 0;  // A neuron that reads saturated ones has slopes far below its constant's rounding.
    if (std::all_of(plane.begin(), plane.end(), [](Real term) { return term == 0; })) {
      Index widest = 0;
      const auto width = [&](Index k) { return node.polytope.upper[k] - node.polytope.lower[k]; };
      for (Index k = 1; k < d_; ++k) widest = width(k) > width(widest) ? k : widest;
      plane[widest] = 1;
    }
    support_.focus(node.polytope, limit());
    const Real upper = support_.maximum(plane.data(), -infinity<Real>);
    for (Real& term : plane) term = -term;
    const Real lower = -support_.maximum(plane.data(), -infinity<Real>);
    plane[d_] += (lower + upper) / 2;
    const Real size = query_.domain.range(plane.data()).upper - query_.domain.range(plane.data()).lower;
    if (!(upper - lower > size * zero_tolerance<Real>)) return false;
    for (Real& term : plane) term /= size;
    return true;
  }

  const LocalQuery<Real>& query_;
  const WholeGrid<Real>& grid_;
  Index d_;
  BatchedMeter& work_;
  Incumbent<Real>& best_;
  Descent<Real>& descent_;
  std::unique_ptr<LinearSolver<Real>> solver_;
  BallSupport<Real> support_;
  WholePoints<Real> whole_points_;
  Real widest_gap_ = 0;
  Real undecided_ = infinity<Real>;
  int undecided_count_ = 0;
  Real radius_ = 0;
  std::multimap<Real, Node> open_;  ///< By lower bound.
  std::vector<Node> diving_;
  std::size_t bytes_ = 0;
  Reducer<Real> reducer_;
  CrownBounds<Real> bounds_;
  ReducedNetwork<Real> spare_;
  std::vector<Real> state_;
  std::vector<Real> values_;
  std::vector<Real> hints_;
  std::vector<Real> slopes_;
  std::vector<Real> row_;
  std::vector<Real> cut_;
  std::vector<Real> blame_;
};

}  // namespace explore::detail
