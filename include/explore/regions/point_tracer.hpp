#pragma once

#include "explore/regions/model_geometry.hpp"

namespace explore::detail {

/// Asks the model itself, one point at a time.
template <std::floating_point Scalar>
class PointTracer final : public Tracer<Scalar> {
 public:
  explicit PointTracer(const ModelGeometry<Scalar>& geometry) : geometry_(geometry) {}

  Index classify(const Vector<Scalar>& x) override { return argmax(geometry_.scores(x)); }

 private:
  const ModelGeometry<Scalar>& geometry_;
};

}  // namespace explore::detail
