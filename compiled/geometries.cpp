// What each kind of model can say of itself. Nearly all the running time is spent here.

#include "explore/regions/model_kinds.hpp"
#include "instantiate.hpp"

namespace explore::detail {
EXPLORE_INSTANTIATE(network_geometry);
EXPLORE_INSTANTIATE(network_coalitions);
EXPLORE_INSTANTIATE(sparse_geometry);
EXPLORE_INSTANTIATE(sparse_coalitions);
EXPLORE_INSTANTIATE(tree_geometry);
EXPLORE_INSTANTIATE(tree_coalitions);
EXPLORE_INSTANTIATE(custom_geometry);
EXPLORE_INSTANTIATE(black_box_geometry);
}  // namespace explore::detail
