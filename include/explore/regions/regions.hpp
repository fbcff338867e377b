#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>

#include "explore/core/neighbourhood.hpp"
#include "explore/regions/prepared_model.hpp"

namespace explore {

struct RegionOptions {
  Budget budget{};
  Engine engine{};
  int threads = 0;  ///< 0 is all. for_each_region uses one, so that its visitor sees one order.
};

struct RegionCount {
  /// If the status is `bounded`, the walk stopped early and there are at least this many; or the model is
  /// curved, and these are the regions of its piecewise-linear stand-in.
  std::uint64_t regions = 0;
  Status status = Status::bounded;
  std::optional<StopReason> stopped_by{};  ///< Empty if the status is `exact` or `none`.
  Progress work{};
};

/// The smallest box that holds a neighbourhood of x.
template <Classifier Model, Neighbourhood<typename Model::Scalar> Shape = Cube>
[[nodiscard]] Box<typename Model::Scalar> box_around(const Model& model, const Instance<Model>& x,
                                                     const Shape& shape = {}) {
  return detail::support(detail::placed<typename Model::Scalar>(shape, model.features(), x).marginals);
}

namespace detail {

template <std::floating_point Scalar>
[[nodiscard]] RegionCount with_status(const PreparedModel<Scalar>& model, const Count& count) {
  const bool of_stand_in = !geometry_of(model).abilities().exact;
  const Stop stop = graver(count.stopped_by, of_stand_in ? Stop(StopReason::tolerance) : std::nullopt);
  return {count.regions, stop ? Status::bounded : Status::exact, stop};
}

}  // namespace detail

/// The number of linear regions that have volume in the box. Much faster than visiting them.
template <Explainable Model>
[[nodiscard]] RegionCount count_regions(const Model& model, const Box<typename Model::Scalar>& box,
                                        const RegionOptions& options = {}) {
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    const auto& ready = detail::prepared(model);
    detail::check_box(ready.features(), box);
    return detail::with_status(
        ready, detail::geometry_of(ready).count_regions(box, {meter, options.engine, options.threads}));
  });
}

/// Calls `visit` with each linear region that has volume in the box. A visitor that returns false ends the
/// walk, as `cancelled`.
template <Explainable Model, std::invocable<const Piece<typename Model::Scalar>&> Visitor>
RegionCount for_each_region(const Model& model, const Box<typename Model::Scalar>& box, Visitor&& visit,
                            const RegionOptions& options = {}) {
  using Visited = const Piece<typename Model::Scalar>&;
  const auto go_on = [&visit](Visited piece) -> bool {
    if constexpr (std::is_void_v<std::invoke_result_t<Visitor&, Visited>>) {
      visit(piece);
      return true;
    } else {
      return visit(piece);
    }
  };
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    const auto& ready = detail::prepared(model);
    detail::check_box(ready.features(), box);
    return detail::with_status(
        ready, detail::geometry_of(ready).for_each_piece(box, {meter, options.engine}, go_on));
  });
}

}  // namespace explore
