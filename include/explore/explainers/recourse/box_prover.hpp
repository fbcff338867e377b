#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "explore/explainers/black_box.hpp"
#include "explore/explainers/recourse/promise.hpp"
#include "explore/sensitivity/box_search.hpp"

namespace explore::detail {

/// Proves that a class holds throughout a counterfactual's box, or finds a *flaw*: a point of the box that
/// the model gives to another class. Most flaws cost a few runs of the model, and no search.
template <std::floating_point Scalar>
class BoxProver {
 public:
  struct Finding {
    std::optional<Vector<Scalar>> flaw{};
    Stop stopped_by{};       ///< Set if there is neither a flaw nor a proof.
    bool is_grazed = false;  ///< Another class touches the box, but by no more than rounding.

    [[nodiscard]] bool is_proven() const { return !flaw && !stopped_by; }
  };

  /// Of `promise` it reads what no pad changes. All must outlive this.
  BoxProver(const ModelGeometry<Scalar>& geometry, const Promise<Scalar>& promise, Meter& meter)
      : geometry_(geometry),
        promise_(promise),
        meter_(meter),
        seconds_a_run_(geometry.abilities().may_jump ? 1e-5 : 2e-6) {}

  [[nodiscard]] const ModelGeometry<Scalar>& geometry() const { return geometry_; }

  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& point) const {
    book(1);
    return geometry_.scores(point);
  }
  [[nodiscard]] bool fails_at(Index target, const Vector<Scalar>& point) const {
    return argmax(scores(point)) != target;
  }
  [[nodiscard]] LinearRegion<Scalar> region_at(const Vector<Scalar>& point) const {
    book(2);
    return geometry_.region_at(point);
  }

  /// Tries the point, the box's corners along its change, each feature's ends, and the last flaws.
  [[nodiscard]] std::optional<Vector<Scalar>> probe(Index target, const Vector<Scalar>& point,
                                                    const Box<Scalar>& box) const {
    const std::vector<Index> axes = varying_axes(box);
    Vector<Scalar> far = point;
    Vector<Scalar> near = point;
    for (const Index i : axes) {
      if (point[i] == promise_.instance()[i]) continue;
      const bool is_up = point[i] > promise_.instance()[i];
      far[i] = is_up ? box.upper[i] : box.lower[i];
      near[i] = is_up ? box.lower[i] : box.upper[i];
    }
    const auto is_a_flaw = [&](const Vector<Scalar>& trial) {
      const auto differs = [&](Index i) { return trial[i] != point[i]; };
      return std::any_of(axes.begin(), axes.end(), differs) && fails_at(target, trial);
    };
    if (is_a_flaw(far)) return far;
    if (fails_at(target, point)) return point;
    if (is_a_flaw(near)) return near;
    for (std::size_t k = 0; axes.size() > 1 && k < std::min<std::size_t>(axes.size(), many_features); ++k) {
      for (const Scalar end : {box.lower[axes[k]], box.upper[axes[k]]}) {
        Vector<Scalar> trial = point;
        trial[axes[k]] = end;
        if (is_a_flaw(trial)) return trial;
      }
    }
    for (const Vector<Scalar>& earlier : flaws_) {
      Vector<Scalar> trial = point;
      for (const Index i : axes) trial[i] = std::clamp(earlier[i], box.lower[i], box.upper[i]);
      if (is_a_flaw(trial)) return trial;
    }
    return std::nullopt;
  }

  /// `box` holds `point`.
  [[nodiscard]] Finding examine(Index target, const Vector<Scalar>& point, const Box<Scalar>& box,
                                const Effort& effort) {
    if (is_known(target, box)) return {};
    if (auto flaw = probe(target, point, box)) return {std::move(flaw)};
    if (varying_axes(box).empty()) return {};
    book(runs_to_start_a_search);
    const Hit<Scalar> hit =
        any_point_in(geometry_, box, promise_.is_whole(), rivals(scores(point).size(), target), effort);
    if (!hit.found()) {
      if (hit.complete()) remember(proven_, {target, box});
      return {.stopped_by = hit.stopped_by};
    }
    for (const Vector<Scalar>* flaw : {&hit.inside, &hit.point}) {
      if (!fails_at(target, *flaw)) continue;
      remember(flaws_, *flaw);
      return {*flaw};
    }
    return {.stopped_by = StopReason::arithmetic, .is_grazed = true};
  }

  /// Books what no geometry counts, as a model of middling size takes it. Such a one has hundreds of trees,
  /// or a hundred neurons.
  void book(double runs) const { meter_.book_effort(runs * seconds_a_run_); }
  static constexpr double runs_to_start_a_search = 16;

 private:
  static constexpr std::size_t most_remembered = 6;

  template <class Item>
  static void remember(std::deque<Item>& items, Item item) {
    items.push_front(std::move(item));
    if (items.size() > most_remembered) items.pop_back();
  }

  [[nodiscard]] bool is_known(Index target, const Box<Scalar>& box) const {
    return std::any_of(proven_.begin(), proven_.end(), [&](const auto& known) {
      return known.first == target && !(box.lower.array() < known.second.lower.array()).any() &&
             !(box.upper.array() > known.second.upper.array()).any();
    });
  }

  const ModelGeometry<Scalar>& geometry_;
  const Promise<Scalar>& promise_;
  Meter& meter_;
  double seconds_a_run_;
  std::deque<Vector<Scalar>> flaws_;  ///< Those that took a search.
  std::deque<std::pair<Index, Box<Scalar>>> proven_;
};

/// A lead that only a quarter of the rows of these classes pass, in a sample of the background. 0 if it has
/// none.
template <std::floating_point Scalar>
[[nodiscard]] Scalar clear_lead(const BoxProver<Scalar>& prover, const Matrix<Scalar>& background,
                                const std::vector<Index>& classes) {
  constexpr Index most_rows = 256;
  std::vector<Scalar> leads;
  for (Index r = 0; r < background.rows(); r += background.rows() / most_rows + 1) {
    const Vector<Scalar> scores = prover.scores(background.row(r));
    const Index winner = argmax(scores);
    if (std::count(classes.begin(), classes.end(), winner) > 0) leads.push_back(lead_of(winner, scores));
  }
  std::sort(leads.begin(), leads.end());
  return leads.empty() ? 0 : leads[3 * leads.size() / 4];
}

/// Whether the class at a counterfactual holds wherever its changes go further. Empty if a little counted
/// work settles nothing, or if `meter` is out. It books none of that work there.
template <std::floating_point Scalar>
[[nodiscard]] std::optional<bool> holds_further(const ModelGeometry<Scalar>& geometry,
                                                const ChangeSpace<Scalar>& space, Index target,
                                                const Vector<Scalar>& point, Meter& meter) {
  constexpr double patience = 0.02;
  const Promise<Scalar> promise(space, true, 0);
  const Box<Scalar> box = promise.box_at(point);
  const Budget budget{.cancelled = [&] { return !meter.spend(0); }};
  Meter brief(budget);
  brief.set_patience(patience);
  BoxProver<Scalar> prover(geometry, promise, brief);
  if (std::ssize(varying_axes(box)) > many_features)  // Even the start of a search is dear.
    return prover.probe(target, point, box) ? std::optional(false) : std::nullopt;
  const auto finding = prover.examine(target, point, box, {brief});
  if (finding.stopped_by) return std::nullopt;
  return !finding.flaw;
}

}  // namespace explore::detail
