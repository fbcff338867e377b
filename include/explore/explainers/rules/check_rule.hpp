#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "explore/explainers/rules/rule_region.hpp"
#include "explore/sensitivity/check.hpp"

namespace explore::detail {

/// Whether a random point of the region has another class than x. Half of its numbers are at an end.
template <std::floating_point Scalar>
[[nodiscard]] bool is_refuted_by_samples(const PreparedModel<Scalar>& model, const Vector<Scalar>& x,
                                         const RuleRegion<Scalar>& region, Meter& meter) {
  constexpr int samples = 256;
  const Index own = predict(model, x);
  Random random(0);
  for (int n = 0; n < samples && meter.spend(); ++n) {
    const Box<Scalar> box = region.random_box(random);
    Vector<Scalar> point = middle_of(model.features(), box);
    for (const Index i : varying_axes(box)) {
      const auto share = static_cast<Scalar>(std::clamp(random.uniform(-0.5, 1.5), 0.0, 1.0));
      Scalar value = (1 - share) * box.lower[i] + share * box.upper[i];
      if (model.features()[i].kind == FeatureKind::integer) value = std::round(value);
      if (box.lower[i] <= value && value <= box.upper[i]) point[i] = value;
    }
    if (predict(model, point) != own) return true;
  }
  return false;
}

/// Whether x's class holds in all of a rule's region. Unless it `insists`, it tries only a short proof.
template <std::floating_point Scalar>
[[nodiscard]] Verdict check_rule(const PreparedModel<Scalar>& model, const Vector<Scalar>& x,
                                 const RuleRegion<Scalar>& region, bool insists, Meter& meter) {
  constexpr double most_boxes = 1024;
  constexpr double patience = 0.3;  // In seconds' worth of counted work.
  if (geometry_of(model).abilities().only_runs) return Verdict::unknown;
  if (is_refuted_by_samples(model, x, region, meter)) return Verdict::counterexample;
  const double boxes = region.boxes();
  if (!insists && boxes > most_boxes) return Verdict::unknown;
  meter.set_patience(patience);
  for (std::uint64_t number = 0; static_cast<double>(number) < boxes; ++number) {
    if (!meter.spend() || (!insists && meter.effort() > patience)) return Verdict::unknown;
    const Verdict verdict = check_in_box(model, x, region.box(number), meter).verdict;
    if (verdict != Verdict::proven) return verdict;
  }
  return Verdict::proven;
}

}  // namespace explore::detail
