// The geometry of models that bound their scores on a box.

#include "explore/regions/bounded/bounded_geometry.hpp"
#include "instantiate.hpp"

namespace explore::detail {
EXPLORE_INSTANTIATE(bounded_geometry);
EXPLORE_INSTANTIATE(formula_geometry);
}  // namespace explore::detail
