#pragma once

#include "explore/properties/property.hpp"

namespace explore {
namespace detail {

[[nodiscard]] Verification verification_of(const PreparedModel<double>& model, const Property& property,
                                           const Matrix<double>& background, const VerifyOptions& options,
                                           Meter& meter);

}  // namespace detail

/// Proves a property throughout a model's domain, or finds a witness against it (docs/verify.md). The
/// background has a row for each real instance, and may be empty.
///
/// Exact for trees and piecewise-linear networks unless the budget runs out. Other kinds get what their
/// bounds allow.
/// @throws Error if the property or the options do not fit the model.
template <Explainable Model>
requires std::same_as<typename Model::Scalar, double>
[[nodiscard]] Verification verify(const Model& model, const Property& property,
                                  const Matrix<double>& background = {}, const VerifyOptions& options = {}) {
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    return detail::verification_of(detail::prepared_as_it_is(model), property, background, options, meter);
  });
}

}  // namespace explore

#ifndef EXPLORE_COMPILED
#include "explore/properties/verify.ipp"
#endif
