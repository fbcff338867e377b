#pragma once

#include <optional>

#include "explore/regions/prepared_model.hpp"
#include "explore/sensitivity/change_search.hpp"

namespace explore {

enum class Verdict {
  proven,          ///< The whole box has the class.
  counterexample,  ///< A point of the box has another.
  unknown,         ///< The budget ran out.
};

struct CheckOptions {
  Budget budget{};  ///< A limit on cells alone gives the same verdict every time.
};

template <std::floating_point Scalar>
struct DecisionCheck {
  Verdict verdict = Verdict::unknown;
  Index class_index = 0;                           ///< x's class.
  std::optional<Vector<Scalar>> counterexample{};  ///< Confirmed by running the model.
};

/// Whether x's class holds throughout a box, which need not hold x. Runs on the calling thread and needs no
/// ranges. Pass a PreparedModel, so that no call pays for preparing it.
template <Explainable Model>
[[nodiscard]] DecisionCheck<typename Model::Scalar> check_decision(const Model& model,
                                                                   const Instance<Model>& x,
                                                                   const Box<typename Model::Scalar>& box,
                                                                   const CheckOptions& options = {}) {
  using Scalar = typename Model::Scalar;
  detail::Meter meter(options.budget);
  const auto& ready = detail::prepared(model);
  detail::check_box(ready.features(), box);
  const Index own = predict(ready, x);
  detail::Query<Scalar> query{detail::centre(box), box, Vector<Scalar>::Zero(x.size()), Norm::linf,
                              detail::rivals(std::ssize(ready.classes()), own)};
  for (const Index i : detail::varying_axes(box)) query.weights[i] = 1 / (box.upper[i] - box.lower[i]);
  query.any = true;
  const detail::Hit<Scalar> hit = detail::geometry_of(ready).nearest(query, {meter});
  if (!hit.found()) return {hit.complete ? Verdict::proven : Verdict::unknown, own};
  if (predict(ready, hit.inside) == own) return {Verdict::unknown, own};  // A sliver thinner than rounding.
  return {Verdict::counterexample, own, hit.inside};
}

}  // namespace explore
