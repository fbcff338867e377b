// The measures and the explainers.

#include "explore/explainers/sampled/sampled_counterfactuals.hpp"
#include "explore/explore.hpp"
#include "explore/sensitivity/sampled_probabilities.hpp"
#include "instantiate.hpp"

namespace explore::detail {
EXPLORE_INSTANTIATE(observed_link);
EXPLORE_INSTANTIATE(search_changes);
EXPLORE_INSTANTIATE(probabilities_of);
EXPLORE_INSTANTIATE(find_nearest);
EXPLORE_INSTANTIATE(find_nearest_by_class);
EXPLORE_INSTANTIATE(find_featurewise);
EXPLORE_INSTANTIATE(find_boundaries);
EXPLORE_INSTANTIATE(find_interactions);
EXPLORE_INSTANTIATE(find_range);
EXPLORE_INSTANTIATE(check_in_box);
EXPLORE_INSTANTIATE(nearest_that_holds);
EXPLORE_INSTANTIATE(find_counterfactuals);
EXPLORE_INSTANTIATE(find_trade_off);
EXPLORE_INSTANTIATE(find_anchor);
EXPLORE_INSTANTIATE(shap_of);
EXPLORE_INSTANTIATE(lime_of);
EXPLORE_INSTANTIATE(rolex_of);
EXPLORE_INSTANTIATE(sampled_probabilities);
EXPLORE_INSTANTIATE(sample_counterfactuals);
}  // namespace explore::detail
