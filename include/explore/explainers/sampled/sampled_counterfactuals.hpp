#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "explore/explainers/counterfactual.hpp"
#include "explore/explainers/sampled/sampled_search.hpp"

namespace explore::detail {

/// The counterfactuals of one instance of a model that can only be run. Each is valid, and none is known to
/// be the nearest.
template <std::floating_point Scalar>
class SampledCounterfactuals {
 public:
  using List = std::vector<Counterfactual<Scalar>>;

  /// `background` is checked already, and stands in for that of the options. All must outlive this.
  SampledCounterfactuals(const PreparedModel<Scalar>& model, const Vector<Scalar>& x,
                         const Matrix<Scalar>& background, const CounterfactualOptions& options,
                         std::uint64_t seed)
      : model_(model),
        background_(background),
        space_(model.features(), x, options.metric, options.allowed, true),
        wanted_{rivals(std::ssize(model.classes()), predict(model, x), options.target),
                options.least_confidence},
        seed_(seed) {
    if (options.least_confidence != 0)  // It checks the number.
      (void)decision_of(model).demand(wanted_.targets[0], static_cast<Scalar>(options.least_confidence));
    take_hints_from_background();
  }

  /// Nearest first. Each one that is sought drops or reverses a main change of all that were found before it.
  [[nodiscard]] List several(Index count, Meter& meter) {
    constexpr std::size_t most_tries = 3;
    List found;
    ChangeSpace<Scalar> space = space_;
    std::optional<Counterfactual<Scalar>> next =
        search(space, meter, count > 1 ? share_for::first_of_several : 1);
    while (next) {
      const Vector<Scalar> point = next->point;
      const auto is_further = [&](const auto& other) { return other.distance > next->distance; };
      found.insert(std::find_if(found.begin(), found.end(), is_further), *next);
      next.reset();
      if (std::ssize(found) == count) break;
      std::size_t tries = 0;
      for (const auto& [order, i] : largest_changes(space, point)) {
        if (next || tries++ == most_tries) break;
        ChangeSpace<Scalar> narrower = without_change(space, i, point[i]);
        next = search(narrower, meter, share_for::further_counterfactual);
        if (next) space = std::move(narrower);
      }
    }
    return found;
  }

  /// For at most 1, 2, 3, 4, 6, 9, ... changes, since each number takes a search of its own. The last is the
  /// nearest.
  [[nodiscard]] List trade_off(Meter& meter) {
    std::multimap<Index, Counterfactual<Scalar>> by_changes;
    const std::optional<Counterfactual<Scalar>> nearest = search(space_, meter, share_for::trade_off_step);
    if (!nearest) return {};
    by_changes.emplace(nearest->changes, *nearest);
    ChangeSpace<Scalar> space = space_;
    for (Index most = 1; most < nearest->changes; most += std::max<Index>(1, most / 2)) {
      space.max_changes = most;
      if (const auto next = search(space, meter, share_for::trade_off_step))
        by_changes.emplace(next->changes, *next);
    }
    List found;
    for (const auto& [changes, next] : by_changes) {
      if (!found.empty() && next.distance >= found.back().distance * Scalar(0.9999)) continue;
      if (!found.empty() && found.back().changes == changes) found.pop_back();
      found.push_back(next);
    }
    return found;
  }

 private:
  /// The nearest rows, and as many from all over, since the nearest may all have the instance's class.
  void take_hints_from_background() {
    constexpr Index most_of_each = 512;
    std::vector<std::pair<Scalar, Index>> rows;
    for (Index r = 0; r < background_.rows(); ++r) {
      Scalar total = 0;
      for (Index i = 0; i < background_.cols(); ++i) {
        if (!std::isnan(background_(r, i))) total += space_.cost(i, background_(r, i));
      }
      rows.emplace_back(total, r);
    }
    std::sort(rows.begin(), rows.end());
    const Index stride = std::max<Index>(1, (background_.rows() - 1) / most_of_each);
    for (Index k = 0; k < background_.rows(); k += k < most_of_each ? 1 : stride)
      hints_.emplace_back(background_.row(rows[k].second));
  }

  /// The main changes that the limits do not force, the largest first.
  [[nodiscard]] static std::multimap<Scalar, Index> largest_changes(const ChangeSpace<Scalar>& space,
                                                                    const Vector<Scalar>& point) {
    std::multimap<Scalar, Index> changes;
    for (const Index i : main_changes(space, point, Scalar(0.01))) {
      const bool may_stay = space.box.lower[i] <= space.x[i] && space.x[i] <= space.box.upper[i];
      // Of a one-hot group it is the new level that must differ, and not the leaving of the old one.
      const bool leaves_a_level = point[i] == 0 && is_grouped(space, i);
      if (may_stay) changes.emplace(leaves_a_level ? 0 : -space.cost(i, point[i]), i);
    }
    return changes;
  }

  [[nodiscard]] static bool is_grouped(const ChangeSpace<Scalar>& space, Index i) {
    return std::any_of(space.one_hot.begin(), space.one_hot.end(), [&](const std::vector<Index>& group) {
      return std::count(group.begin(), group.end(), i) > 0;
    });
  }

  [[nodiscard]] std::optional<Counterfactual<Scalar>> search(const ChangeSpace<Scalar>& space, Meter& whole,
                                                             double share) {
    if (!whole.spend()) return std::nullopt;
    Meter meter(whole, share);
    const auto found = SampledSearch<Scalar>(*runner_of(model_), space, wanted_, seed_, meter).run(hints_);
    if (!found) return std::nullopt;
    hints_.push_back(found->point);
    const Scalar confidence = decision_of(model_).has_bands() ? 1 : found->own[found->to_class];
    return describe_counterfactual(space_, background_, found->to_class, found->point, confidence);
  }

  const PreparedModel<Scalar>& model_;
  const Matrix<Scalar>& background_;
  ChangeSpace<Scalar> space_;
  WantedClasses wanted_;
  std::uint64_t seed_;
  std::vector<Vector<Scalar>> hints_;
};

/// Does not read `near_background`.
template <std::floating_point Scalar>
[[nodiscard]] Counterfactuals<Scalar> sample_counterfactuals(
    const PreparedModel<Scalar>& model, const Vector<Scalar>& x, const Matrix<Scalar>& background,
    const CounterfactualOptions& options, bool trade_off, std::uint64_t seed, Meter& meter) {
  SampledCounterfactuals<Scalar> search(model, x, background, options, seed);
  auto found = trade_off ? search.trade_off(meter) : search.several(options.count, meter);
  return {std::move(found), 0, Status::estimated, graver(StopReason::tolerance, meter.interruption())};
}
EXPLORE_COMPILED_ONCE(sample_counterfactuals);

}  // namespace explore::detail
