#pragma once

#include <optional>

#include "explore/regions/prepared_model.hpp"
#include "explore/sensitivity/box_search.hpp"

namespace explore {

enum class Verdict {
  proven,                     ///< The whole box has the class.
  counterexample,             ///< A point of the box has another.
  unknown,                    ///< The work stopped first.
  violated = counterexample,  ///< As said of a whole model's property.
};

struct CheckOptions {
  Budget budget{};  ///< A limit on cells alone gives the same verdict every time.
};

template <std::floating_point Scalar>
struct DecisionCheck {
  Verdict verdict = Verdict::unknown;
  Index class_index = 0;                           ///< x's class.
  std::optional<Vector<Scalar>> counterexample{};  ///< Confirmed by running the model.
  std::optional<StopReason> stopped_by{};          ///< Empty unless the verdict is `unknown`.
  Progress work{};
};

namespace detail {

template <std::floating_point Scalar>
[[nodiscard]] DecisionCheck<Scalar> check_in_box(const PreparedModel<Scalar>& model, const Vector<Scalar>& x,
                                                 const Box<Scalar>& box, Meter& meter) {
  check_box(model.features(), box);
  const Index own = predict(model, x);
  const Hit<Scalar> hit = any_point_in(geometry_of(model), box, integers_of(model.features()),
                                       rivals(std::ssize(model.classes()), own), {meter});
  if (!hit.found()) return {hit.complete() ? Verdict::proven : Verdict::unknown, own, {}, hit.stopped_by};
  const bool is_a_sliver = predict(model, hit.inside) == own;  // Thinner than rounding.
  if (is_a_sliver) return {Verdict::unknown, own, {}, StopReason::arithmetic};
  return {Verdict::counterexample, own, hit.inside};
}
EXPLORE_COMPILED_ONCE(check_in_box);

}  // namespace detail

/// Whether x's class holds throughout a box, which need not hold x. An integer takes its whole values there.
/// Runs on the calling thread and needs no ranges. Pass a PreparedModel, so that no call pays for preparing
/// it.
template <Explainable Model>
[[nodiscard]] DecisionCheck<typename Model::Scalar> check_decision(const Model& model,
                                                                   const Instance<Model>& x,
                                                                   const Box<typename Model::Scalar>& box,
                                                                   const CheckOptions& options = {}) {
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    return detail::check_in_box(detail::prepared(model), x, box, meter);
  });
}

}  // namespace explore
