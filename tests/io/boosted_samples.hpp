#pragma once

#include <string>

// Tiny files of boosted trees, and a way to vary them.
namespace io_tests {

inline std::string with(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

/// income < 0.1 gives 1; otherwise rent gives 3 and the other homes 2.
inline const std::string xgboost = R"({"learner": {"attributes": {},
  "feature_names": ["income", "home"], "feature_types": ["float", "c"], "objective": {"name": "binary:logistic"},
  "learner_model_param": {"base_score": "[2.5E-1]", "num_class": "0", "num_feature": "2"},
  "gradient_booster": {"name": "gbtree", "model": {"tree_info": [0, 0], "iteration_indptr": [0, 1, 2],
    "cats": {"enc": [{"offsets": [], "values": []}, {"offsets": [0, 3, 7], "values": [111, 119, 110, 114, 101, 110, 116]}]},
    "trees": [{"tree_param": {}, "left_children": [1, -1, 3, -1, -1], "right_children": [2, -1, 4, -1, -1],
      "split_indices": [0, 0, 1, 0, 0], "split_conditions": [0.1, 1, NaN, 2, 3], "split_type": [0, 0, 1, 0, 0],
      "default_left": [1, 0, 0, 0, 0], "categories_nodes": [2], "categories_segments": [0], "categories_sizes": [1], "categories": [1]},
      {"tree_param": {}, "left_children": [-1], "right_children": [-1], "split_indices": [0], "split_conditions": [10], "default_left": [0]}]}}}})";

/// income <= 0.1 gives 1; otherwise own and other give 2, and rent 3.
inline const std::string lightgbm =
    R"({"num_tree_per_iteration": 1, "max_feature_idx": 1, "objective": "binary sigmoid:1",
  "average_output": false, "feature_names": ["income", "home"], "pandas_categorical": [["own", "rent", "other"]],
  "feature_infos": {"income": {"min_value": 0, "max_value": 9, "values": []}, "home": {"values": [-1, 0, 1, 2]}},
  "tree_info": [{"tree_structure": {"split_feature": 0, "threshold": 0.1, "decision_type": "<=", "default_left": false,
    "missing_type": "None", "left_child": {"leaf_value": 1}, "right_child": {"split_feature": 1, "threshold": "0||2",
    "decision_type": "==", "left_child": {"leaf_value": 2}, "right_child": {"leaf_value": 3}}}}]})";

}  // namespace io_tests
