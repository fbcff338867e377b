#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "explore/geometry/whole_grid.hpp"
#include "explore/regions/model_geometry.hpp"
#include "explore/sensitivity/switches.hpp"

namespace explore::detail {

/// The nearest point under discrete constraints, by branch and bound over boxes. A model solves the
/// continuous problem in a box; this splits the box until the solution keeps every rule. Without such
/// rules there is one box.
///
/// Once a thrifty budget has dropped the proof of a box, the search only looks for a point that keeps the
/// rules. A search for any point has its patience for all boxes together, since each may be quick and their
/// number vast.
template <std::floating_point Scalar>
class ChangeSearch {
 public:
  /// `goal` gives the targets, and optionally a lead, floor, horizon and further limits.
  ChangeSearch(const ModelGeometry<Scalar>& geometry, const ChangeSpace<Scalar>& space, Query<Scalar> goal)
      : geometry_(geometry),
        space_(space),
        query_(std::move(goal)),
        horizon_(query_.horizon),
        targets_(query_.targets),
        switches_(space) {
    query_.origin = space.x;
    query_.weights = space.weights;
    query_.norm = space.norm;
    query_.is_integer.resize(space.x.size());
    for (const Index i : varying_axes(space.box))
      query_.is_integer[i] = space.is_integer[i] && !switches_.includes[i];
  }

  /// Distances are over all features.
  [[nodiscard]] Hit<Scalar> run(const Effort& effort) {
    push(0, {space_.box, 0, 0, std::vector<bool>(space_.x.size())});
    Scalar unproven = infinity<Scalar>;  // The least bound of a box that was left unfinished.
    const double end_of_patience = effort.meter.effort() + effort.meter.patience();
    while (!open_.empty() && open_.begin()->first < limit() && !(query_.any && best_.found())) {
      if (open_.size() > max_open_values / space_.x.size()) {
        note(StopReason::capacity);
        break;
      }
      if (!effort.meter.spend()) {
        note(effort.meter.reason());
        break;
      }
      if (query_.any && effort.meter.effort() > end_of_patience) {
        note(StopReason::outlook);
        break;
      }
      if (has_given_up(unproven)) break;
      auto next = open_.extract(unproven < limit() && is_hopeless_ ? deepest() : open_.begin());
      const Scalar bound = next.key();
      Node& node = next.mapped();
      if (bound >= limit()) continue;
      if (node.choices_made < switches_.choices.size()) {
        choose(node);
      } else {
        unproven = std::min(unproven, solve(std::move(node), bound, effort));
      }
    }
    if (!open_.empty()) unproven = std::min(unproven, open_.begin()->first);
    const bool is_proven = unproven >= limit();
    best_.lower_bound = std::min({best_.distance, finished_bound_, is_proven ? infinity<Scalar> : unproven});
    // A search that was interrupted may have led to another of several equally near points. Its distance is
    // proven all the same, but a complete answer must not depend on the budget.
    const bool is_steered = best_.found() && interruption_;
    best_.stopped_by = !is_proven ? stopped_by_ : is_steered ? interruption_ : std::nullopt;
    return best_;
  }

 private:
  static constexpr std::size_t max_open_values = 1 << 23;
  /// More are a plateau of true ties, which the geometry rules out at once.
  static constexpr int most_lost_ties = 256;
  /// The share of its patience that a hopeless search has for each further box.
  static constexpr double hopeless_patience = 1.0 / 512;

  struct Node {
    Box<Scalar> box;
    std::size_t choices_made = 0;
    Index changes = 0;  ///< Features and groups that are counted as changed already.
    std::vector<bool> counted;
    int depth = 0;  ///< Splits so far. The part that holds the point counts twice.
    bool gave_a_point =
        false;  ///< Its share ran out with a valid point, so it may now have all that is left.
  };

  [[nodiscard]] Scalar limit() const { return std::min(horizon_, best_.distance); }

  void note(Stop stop) {
    stopped_by_ = graver(stopped_by_, stop);
    if (is_interruption(stop) || (is_hopeless_ && stop == StopReason::outlook))
      interruption_ = graver(interruption_, stop);
  }

  /// A hopeless search ends with its first point, or after about two dives without one. It goes on while
  /// the boxes that were dropped are all farther than its point, since it may then be proven yet.
  [[nodiscard]] bool has_given_up(Scalar unproven) const {
    if (!is_hopeless_ || unproven >= limit()) return false;
    return best_.found() || hopeless_boxes_ > 4 * space_.x.size() + 16;
  }

  [[nodiscard]] auto deepest() {
    return std::max_element(open_.begin(), open_.end(),
                            [](const auto& a, const auto& b) { return a.second.depth < b.second.depth; });
  }

  void push(Scalar bound, Node node) {
    Box<Scalar>& box = node.box;
    for (Index i = 0; i < box.lower.size(); ++i) {
      if (switches_.includes[i]) continue;
      const Scalar x = space_.x[i];
      box.lower[i] = space_.first_allowed(i, box.lower[i], true);
      box.upper[i] = space_.first_allowed(i, box.upper[i], false);
      if (box.lower[i] > box.upper[i]) return;
      if (!node.counted[i] && (x < box.lower[i] || x > box.upper[i])) {
        node.counted[i] = true;
        ++node.changes;
      }
    }
    if (node.changes > space_.max_changes) return;
    for (Index i = 0; i < box.lower.size() && node.changes == space_.max_changes; ++i) {
      if (!switches_.includes[i] && !node.counted[i]) box.lower[i] = box.upper[i] = space_.x[i];
    }
    if (!may_keep_all(space_.rules, box)) return;
    bound = std::max(bound, space_.distance(space_.closest_in(box)));
    if (bound < limit()) open_.emplace(bound, std::move(node));
  }

  void choose(const Node& node) {
    for (const auto& assignment : switches_.choices[node.choices_made]) {
      Node child = node;
      ++child.choices_made;
      ++child.depth;
      if (switches_.assign(assignment, space_, child.box)) ++child.changes;
      push(0, std::move(child));
    }
  }

  /// Whole points can tie but for rounding, as under a scorecard's 0.1 a + 0.2 b - 0.3. A geometry gives such
  /// a tie to the lowest class, and the model to whichever its rounding favours. So a box of integers keeps
  /// its ties, and at a single point the model itself decides. False if it gives that point to no target.
  bool settle_ties(const Box<Scalar>& box) {
    if (geometry_.abilities().whole_numbers) return true;
    const std::vector<Index> axes = varying_axes(box);
    const bool is_whole =
        std::all_of(axes.begin(), axes.end(), [&](Index i) { return space_.is_discrete(i); });
    query_.targets = targets_;
    query_.ties_win = axes.empty() || (is_whole && lost_ties_ < most_lost_ties);
    if (!axes.empty()) return true;
    const Vector<Scalar> scores = geometry_.scores(box.lower);
    const Index winner = argmax(scores);
    query_.targets = {winner};
    if (std::count(targets_.begin(), targets_.end(), winner) > 0) return true;
    const auto ties = [&](Index target) {
      return scores[winner] - scores[target] <=
             zero_tolerance<Working<Scalar>> * (1 + std::abs(scores[winner]));
    };
    if (std::any_of(targets_.begin(), targets_.end(), ties)) ++lost_ties_;
    return false;
  }

  /// Returns a lower bound on what it leaves unfinished.
  Scalar solve(Node node, Scalar bound, const Effort& effort) {
    if (!settle_ties(node.box)) return infinity<Scalar>;
    Scalar fixed_cost = 0;
    for (Index i = 0; i < space_.x.size(); ++i) {
      if (node.box.lower[i] == node.box.upper[i])
        fixed_cost = combine(space_.norm, fixed_cost, space_.cost(i, node.box.lower[i]));
    }
    query_.box = node.box;
    query_.horizon = remainder(space_.norm, limit(), fixed_cost);
    Meter share(effort.meter,
                has_discrete_rules(node) && !node.gave_a_point ? share_for::relaxed_search : 1.0);
    if (is_hopeless_) {
      ++hopeless_boxes_;
      share.set_patience(share.patience() * hopeless_patience);
    }
    Hit<Scalar> hit = nearest_within_rules({share, effort.engine, effort.threads});
    is_hopeless_ = is_hopeless_ || (hit.stopped_by == StopReason::outlook && share.is_thrifty());
    note(hit.stopped_by);
    bound = std::max(bound, combine(space_.norm, fixed_cost, hit.lower_bound));
    if (hit.found()) {
      hit.distance =
          combine(space_.norm, fixed_cost, hit.distance);  // Finer than the rounded point would give.
      ++node.depth;
      if (branch_on_count(node, hit.point, bound) || branch_on_step(node, hit, bound) ||
          branch_on_integer(node, hit, bound) || branch_on_gap(node, hit, bound))
        return hit.stopped_by == StopReason::outlook && is_hopeless_ ? bound : infinity<Scalar>;
      const bool complete = hit.complete();
      if (complete && !geometry_.abilities().exact) finished_bound_ = std::min(finished_bound_, bound);
      if (hit.distance < limit()) best_ = std::move(hit);
      if (!complete && share.out() && !node.gave_a_point) {
        node.gave_a_point = true;
        push(bound, std::move(node));
        return infinity<Scalar>;
      }
      return complete ? infinity<Scalar> : bound;
    }
    return hit.complete() ? infinity<Scalar> : bound;
  }

  /// Trees are searched much faster without linear limits, and most answers keep the rules anyway.
  [[nodiscard]] Hit<Scalar> nearest_within_rules(const Effort& effort) {
    if (space_.rules.empty()) return geometry_.nearest(query_, effort);
    Query<Scalar> limited = query_;
    append_rows(space_.rules, limited.box, limited.M, limited.l);
    if (!geometry_.abilities().stepwise || limited.M.rows() == query_.M.rows())
      return geometry_.nearest(limited, effort);
    const Hit<Scalar> free = geometry_.nearest(query_, effort);
    if (!free.found() || keeps_all(space_.rules, free.point)) return free;
    Hit<Scalar> hit = geometry_.nearest(limited, effort);
    hit.lower_bound = std::max(hit.lower_bound, std::min(free.lower_bound, hit.distance));
    return hit;
  }

  [[nodiscard]] bool has_discrete_rules(const Node& node) const {
    const std::vector<Index> axes = varying_axes(node.box);
    // In L2, a network that is slow to search keeps to whole numbers by itself.
    const Abilities abilities = geometry_.abilities();
    const bool keeps_whole_if_slow = abilities.exact && !abilities.whole_numbers && space_.norm == Norm::l2;
    const bool branches_on_integers =
        !(abilities.whole_numbers || keeps_whole_if_slow) || query_.M.rows() > 0 || !space_.rules.empty();
    return node.changes + std::count_if(axes.begin(), axes.end(), [&](Index i) { return !node.counted[i]; }) >
               space_.max_changes ||
           std::any_of(axes.begin(), axes.end(), [&](Index i) {
             return space_.steps[i] > 0 || (branches_on_integers && space_.is_integer[i]);
           });
  }

  /// Either the feature that moved most stays, or it counts as changed. This goes on until no more features
  /// are free than may change, since even a feature that rests at the boundary may have to move to cross it.
  bool branch_on_count(const Node& node, const Vector<Scalar>& point, Scalar bound) {
    Index free = 0;
    Index pick = -1;
    for (const Index i : varying_axes(node.box)) {
      if (node.counted[i]) continue;
      ++free;
      if (pick < 0 || space_.cost(i, point[i]) > space_.cost(pick, point[pick])) pick = i;
    }
    if (node.changes + free <= space_.max_changes) return false;
    Node moves = node;
    moves.counted[pick] = true;
    ++moves.changes;
    ++moves.depth;
    push(bound, std::move(moves));
    Node stays = node;
    stays.box.lower[pick] = stays.box.upper[pick] = space_.x[pick];
    push(bound, std::move(stays));
    return true;
  }

  /// Tries the nearest whole number of steps, and the values on either side, until the class is reached with
  /// each such feature on one.
  bool branch_on_step(const Node& node, const Hit<Scalar>& hit, Scalar bound) {
    Index pick = -1;
    Scalar largest = -1;
    bool is_settled = true;
    for (const Index i : varying_axes(node.box)) {
      if (space_.steps[i] == 0) continue;
      const Scalar off = space_.weights[i] * std::abs(hit.point[i] - space_.grid(i).nearest(hit.point[i]));
      const bool is_on_a_step = off == 0 && hit.inside[i] == hit.point[i];
      is_settled = is_settled && is_on_a_step;
      if (const Scalar urgency = is_on_a_step ? Scalar(-0.5) : off; urgency > largest) {
        largest = urgency;
        pick = i;
      }
    }
    if (pick < 0) return false;
    if (is_settled && (!query_.ties_win || argmax(geometry_.scores(hit.point)) == hit.to_class)) return false;
    const StepGrid<Scalar> grid = space_.grid(pick);
    const bool is_up = hit.point[pick] > space_.x[pick];
    const Scalar value =
        is_hopeless_ ? grid.first_from(hit.point[pick], is_up) : grid.nearest(hit.point[pick]);
    Node nearest = node;
    ++nearest.depth;
    push_part(bound, std::move(nearest), pick, {value, value});
    push_sides(bound, node, pick, {value - grid.step / 2, value + grid.step / 2});
    return true;
  }

  /// Whether the hit's integers are whole, and its class is reached with them as they are. A point that is
  /// whole may otherwise be only the limit of fractional ones. A tie is for the model to decide.
  [[nodiscard]] bool is_whole_throughout(const Node& node, const Hit<Scalar>& hit) const {
    for (const Index i : varying_axes(node.box)) {
      const Scalar value = hit.point[i];
      if (space_.is_integer[i] && (value != std::round(value) || hit.inside[i] != value)) return false;
    }
    return !query_.ties_win || argmax(geometry_.scores(hit.point)) == hit.to_class;
  }

  /// A hopeless search has one dive. It rounds a narrow integer back, since the features that are left can
  /// make up for that, and a wide one outwards, which costs next to nothing.
  [[nodiscard]] Scalar value_to_dive_on(const Hit<Scalar>& hit, Index i) const {
    const bool is_narrow = space_.weights[i] >= Scalar(narrow_step) * hit.distance;
    const bool has_risen = hit.point[i] > space_.x[i];
    return has_risen == is_narrow ? std::floor(hit.point[i]) : std::ceil(hit.point[i]);
  }

  /// Tries the nearest whole value, and those on either side, until the point is whole throughout.
  bool branch_on_integer(const Node& node, Hit<Scalar>& hit, Scalar bound) {
    const Vector<Scalar>& point = hit.point;
    Index pick = -1;
    const auto rounding = [&](Index i) {
      return space_.weights[i] * std::abs(point[i] - std::round(point[i]));
    };
    for (const Index i : varying_axes(node.box)) {
      if (space_.is_integer[i] && (pick < 0 || rounding(i) > rounding(pick))) pick = i;
    }
    if (pick < 0 || (geometry_.abilities().whole_numbers && rounding(pick) == 0)) return false;
    if (!geometry_.abilities().whole_numbers && is_whole_throughout(node, hit)) {
      for (const Index i : varying_axes(node.box)) {
        if (space_.is_integer[i]) hit.normal[i] = 0;  // As if it had been fixed.
      }
      return false;
    }
    const Scalar whole = is_hopeless_ ? value_to_dive_on(hit, pick) : std::round(point[pick]);
    // Far from 0, the next representable number is more than 1 away.
    const Scalar below = std::min(whole - 1, std::nextafter(whole, -infinity<Scalar>));
    const Scalar above = std::max(whole + 1, std::nextafter(whole, infinity<Scalar>));
    Node nearest = node;
    ++nearest.depth;
    push_part(bound, std::move(nearest), pick, {whole, whole});
    push_sides(bound, node, pick, {below, above});
    return true;
  }

  /// Leaves out a missing value that the point is on, or that its piece of the class may consist of.
  bool branch_on_gap(const Node& node, const Hit<Scalar>& hit, Scalar bound) {
    for (const Index i : varying_axes(node.box)) {
      auto gap = space_.gap_at(i, hit.point[i]);
      if (!gap) gap = space_.gap_at(i, hit.inside[i]);
      if (!gap) continue;
      const Scalar x = space_.x[i];
      if (gap->lower < x && x < gap->upper) push_part(bound, node, i, {x, x});
      push_sides(bound, node, i, *gap);
      return true;
    }
    return false;
  }

  void push_part(Scalar bound, Node node, Index i, Interval<Scalar> values) {
    node.box.lower[i] = std::max(node.box.lower[i], values.lower);
    node.box.upper[i] = std::min(node.box.upper[i], values.upper);
    push(bound, std::move(node));
  }

  /// Leaves out the values of feature i that lie strictly within `gap`.
  void push_sides(Scalar bound, const Node& node, Index i, Interval<Scalar> gap) {
    push_part(bound, node, i, {-infinity<Scalar>, gap.lower});
    push_part(bound, node, i, {gap.upper, infinity<Scalar>});
  }

  const ModelGeometry<Scalar>& geometry_;
  const ChangeSpace<Scalar>& space_;
  Query<Scalar> query_;
  Scalar horizon_;
  std::vector<Index> targets_;
  int lost_ties_ = 0;                         ///< Single points at which a target ties, and loses.
  Scalar finished_bound_ = infinity<Scalar>;  ///< A smooth network leaves a gap even in a finished box.
  Switches<Scalar> switches_;
  std::multimap<Scalar, Node> open_;
  Hit<Scalar> best_;
  bool is_hopeless_ = false;  ///< A box's proof was dropped for want of patience.
  Index hopeless_boxes_ = 0;  ///< Searched since then.
  Stop stopped_by_;           ///< Of any part of the search.
  Stop interruption_;         ///< The same, for the budget alone.
};

}  // namespace explore::detail
