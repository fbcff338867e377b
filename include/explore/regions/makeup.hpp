#pragma once

#include <concepts>
#include <variant>

namespace explore {

template <std::floating_point Real>
class Network;
template <std::floating_point Real>
class TreeEnsemble;

namespace detail {

template <std::floating_point Real>
class SparseNetwork;
template <std::floating_point Scalar>
struct BoundedModel;

/// What a geometry's scores are computed by, for the searches that follow two models at once (pairs/) and
/// for pictures (sections/). Empty if it cannot say. It points into the geometry.
template <std::floating_point Scalar>
using Makeup = std::variant<std::monostate, const TreeEnsemble<Scalar>*, const Network<Scalar>*,
                            const SparseNetwork<Scalar>*, const BoundedModel<Scalar>*>;

}  // namespace detail
}  // namespace explore
