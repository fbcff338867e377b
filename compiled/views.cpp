// The geometry of pictures, which the live page needs within a frame's time.

#include "explore/view/curve.hpp"
#include "explore/view/facets.hpp"
#include "explore/view/oblique.hpp"
#include "instantiate.hpp"

namespace explore::detail {
EXPLORE_INSTANTIATE(slice_of);
EXPLORE_INSTANTIATE(slice_on);
EXPLORE_INSTANTIATE(facets_of);
EXPLORE_INSTANTIATE(curve_of);
}  // namespace explore::detail
