#pragma once

// Everything that needs Eigen alone. Files, GLPK and pictures have headers and targets of their own.

#include "explore/explainers/anchor.hpp"
#include "explore/explainers/anchor_for_data.hpp"
#include "explore/explainers/class_subspaces.hpp"
#include "explore/explainers/counterfactual.hpp"
#include "explore/explainers/evaluate.hpp"
#include "explore/explainers/leading_feature.hpp"
#include "explore/explainers/lime.hpp"
#include "explore/explainers/rolex.hpp"
#include "explore/explainers/shap.hpp"
#include "explore/model/black_box_model.hpp"
#include "explore/model/pipeline.hpp"
#include "explore/properties/verify.hpp"
#include "explore/regions/regions.hpp"
#include "explore/sensitivity/boundaries.hpp"
#include "explore/sensitivity/check.hpp"
#include "explore/sensitivity/featurewise.hpp"
#include "explore/sensitivity/interactions.hpp"
#include "explore/sensitivity/nearest.hpp"
#include "explore/sensitivity/probabilities.hpp"
#include "explore/sensitivity/range.hpp"
