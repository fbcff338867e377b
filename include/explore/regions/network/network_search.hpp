#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "explore/geometry/ball_support.hpp"
#include "explore/regions/network/crown_bounds.hpp"
#include "explore/regions/network/descent.hpp"

namespace explore::detail {

/// The nearest point of a target class: branch and bound, nearest cell first.
///
/// Invariant: a node's polytope holds every point of its cell that has the target class and is nearer than
/// the best so far, and its network is right at those points. A linear upper bound on a condition cuts the
/// polytope; the smaller polytope narrows the neurons' ranges; and those give tighter cuts.
template <std::floating_point Real>
class NetworkSearch {
 public:
  NetworkSearch(const ReducedNetwork<Real>& network, const LocalQuery<Real>& query, const Effort& effort)
      : network_(network),
        query_(query),
        d_(network.dimension()),
        work_(effort.meter),
        best_(query, &work_),
        descent_(network, query, best_, work_),
        solver_(solver_for(effort.engine)),
        support_(*solver_, query.norm, query.weights) {
    if (descent_.is_smooth() && d_ > 0)
      widest_gap_ = Real(1e-7) * *std::max_element(query.weights.begin(), query.weights.end());
  }

  template <std::floating_point Scalar>
  [[nodiscard]] Hit<Scalar> run(const Frame<Scalar>& frame) {
    try {
      proven_ = best_.projection().solve(query_.domain);
      if (proven_ < best_.distance()) descent_.seed(std::vector<Real>(best_.projection().point()));
      bool complete = search(infinity<Real>, 256);
      // A long search proves little until it ends, so smaller balls are cleared first, at a fraction of its
      // cost.
      const Real reach = std::min(best_.distance(), farthest());
      for (const int part : {16, 4, 2}) {
        if (!complete && !query_.any && proven_ < reach / static_cast<Real>(part))
          search(reach / static_cast<Real>(part));
      }
      if (!complete) search(infinity<Real>);
    } catch (const GaveOut& stop) {
      return best_.hit(frame, std::min(proven_, undecided_), stop.reason);
    }
    if (undecided_ < limit() && !(query_.any && best_.found()))
      return best_.hit(frame, undecided_, StopReason::arithmetic);
    return best_.hit(frame, best_.found() ? proven_ : infinity<Real>, std::nullopt);
  }

 private:
  struct Node {
    Index target = 0;
    ReducedNetwork<Real> network;
    Halfspaces<Real> polytope;
    Index forced = -1;  ///< A neuron that is yet to be folded, and its side.
    Side side = Side::open;

    [[nodiscard]] std::size_t bytes() const {
      return sizeof(Node) + network.bytes() + polytope.rows.capacity() * sizeof(Real);
    }
  };
  static constexpr std::size_t max_bytes = std::size_t{1} << 27;
  /// More than a few are a plateau of near ties, which no search would get through.
  static constexpr int most_undecided = 32;

  std::unique_ptr<LinearSolver<Real>> solver_for(const Engine& engine) {
    auto solver = d_ > 0 ? EngineAccess::outside_solver<Real>(engine) : nullptr;
    return solver ? std::move(solver) : std::make_unique<DualSimplex<Real>>(&work_);
  }

  [[nodiscard]] Real farthest() {
    std::vector<Real> corner(d_);
    for (Index k = 0; k < d_; ++k) corner[k] = std::max(-query_.domain.lower[k], query_.domain.upper[k]);
    return best_.projection().length(corner.data());
  }

  /// A smooth network's bounds never meet, so its search ends when they are this close.
  [[nodiscard]] Real gap() const {
    return std::clamp(Real(1e-4) * best_.distance(), widest_gap_ / 1024, widest_gap_);
  }

  /// Only points nearer than this are still wanted.
  [[nodiscard]] Real limit() const {
    return std::min(radius_, best_.found() ? best_.distance() * (1 - zero_tolerance<Real> / 16) - gap()
                                           : best_.distance());
  }

  /// Clears the ball of `radius`. False if that takes more than `patience` nodes.
  bool search(Real radius, std::uint64_t patience = ~std::uint64_t{0}) {
    radius_ = radius;
    open_.clear();
    diving_.clear();
    bytes_ = 0;
    for (const Index target : query_.targets) push(proven_, {target, network_, query_.domain});
    while (!(open_.empty() && diving_.empty())) {
      if (query_.any && best_.found()) return true;
      if (patience-- == 0) return false;
      if (diving_.empty()) {
        auto next = open_.extract(open_.begin());
        if (next.key() >= limit()) break;
        proven_ = std::max(proven_, next.key());
        bytes_ -= next.mapped().bytes();
        expand(std::move(next.mapped()));
      } else {
        Node next = std::move(diving_.back());
        diving_.pop_back();
        expand(std::move(next));
      }
    }
    proven_ = std::max(proven_, widest_gap_ > 0 ? limit() : std::min(radius_, best_.distance()));
    return true;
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
    descent_.try_beyond(node.target, point, bound);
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
      if (bound >= limit() || round == 4) return bound;
      const Real* point = best_.projection().point().data();
      network.run(point, state_, values_);
      Real worst = -zero_tolerance<Real>;
      cut_.clear();
      for (const Condition<Real>& condition : descent_.conditions(node.target)) {
        network.write_lead(node.target, condition.rival, condition.least, row_);
        if (dot(row_.data(), state_.data(), network.stride()) >= worst)
          continue;  // Its bounds are higher still.
        for (const Real* values :
             {static_cast<const Real*>(values_.data()), static_cast<const Real*>(nullptr)}) {
          const Real* above = bounds_.above(network, row_.data(), network.size(), 1, values);
          if (const Real value = evaluate(above, point, d_); value < worst) {
            worst = value;
            cut_.assign(above, above + d_ + 1);
          }
        }
      }
      if (cut_.empty()) return bound;
      node.polytope.add(cut_.data());
    }
  }

  /// A node with no open neuron is one projection.
  void close(Node& node) {
    for (const Condition<Real>& condition : descent_.conditions(node.target)) {
      node.network.write_lead(node.target, condition.rival, condition.least, row_);
      node.polytope.add(row_.data());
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

  const ReducedNetwork<Real>& network_;
  const LocalQuery<Real>& query_;
  Index d_;
  BatchedMeter work_;
  Incumbent<Real> best_;
  Descent<Real> descent_;
  std::unique_ptr<LinearSolver<Real>> solver_;
  BallSupport<Real> support_;
  Real widest_gap_ = 0;
  Real proven_ = 0;                  ///< No answer is nearer, but for the undecided nodes.
  Real undecided_ = infinity<Real>;  ///< The least bound of a node that was too thin to halve.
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
  std::vector<Real> row_;
  std::vector<Real> cut_;
  std::vector<Real> blame_;
};

}  // namespace explore::detail
