#pragma once

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "explore/io/file.hpp"
#include "explore/io/onnx/linear_operators.hpp"
#include "explore/io/trees.hpp"

namespace explore::detail::onnx {

/// Reads the parallel lists of a TreeEnsembleClassifier or a TreeEnsembleRegressor into trees.
class ForestReader {
 public:
  /// A regressor's leaves hold (0, z).
  ForestReader(Call& call, Index class_count, bool is_regressor = false)
      : call_(call), class_count_(class_count), is_regressor_(is_regressor) {}

  [[nodiscard]] Forest read() && {
    for (const Cell cell : row_of(call_)) forest_.columns.push_back(column_of(call_.circuit(), cell).id);
    call_.skip("nodes_hitrates");  // Hints for speed.
    call_.skip("nodes_hitrates_as_tensor");
    forest_.is_lightgbm = is_lightgbm();
    read_nodes();
    if (is_regressor_) {
      read_values();
    } else {
      read_scores();
    }
    split_on_bins();
    for (std::size_t t = 0; t < forest_.trees.size(); ++t) {
      Tree<double>& tree = forest_.trees[t];
      tree = within(concat("tree ", t), [&] { return parents_first(std::move(tree)); });
    }
    return std::move(forest_);
  }

 private:
  /// Where one tree's nodes stand in it. Most exporters number them by their positions, which needs no table.
  struct Places {
    Index tree;
    Index in_order = 0;  ///< The ids below this are their own positions.
    std::map<Index, Index> others{};

    [[nodiscard]] std::optional<Index> find(Index id) const {
      if (id >= 0 && id < in_order) return id;
      const auto found = others.find(id);
      return found == others.end() ? std::nullopt : std::optional(found->second);
    }

    /// False if the id is taken.
    [[nodiscard]] bool add(Index id, Index position) {
      if (find(id)) return false;
      if (id == position && id == in_order) {
        ++in_order;
      } else {
        others.emplace(id, position);
      }
      return true;
    }
  };

  /// A list of floats, or of doubles in a tensor.
  [[nodiscard]] Numbers reals(const std::string& name) {
    if (!call_.has(name + "_as_tensor")) return call_.numbers(name);
    Tensor tensor = call_.tensor(name + "_as_tensor");
    auto* numbers = std::get_if<Numbers>(&tensor.values);
    return numbers == nullptr ? Numbers{} : std::move(*numbers);
  }

  static void check_lengths(std::initializer_list<std::size_t> sizes) {
    if (std::min(sizes) == 0 || std::min(sizes) != std::max(sizes)) {
      fail("its lists of nodes or of leaves are empty or differ in length. Export the model again.");
    }
  }

  [[nodiscard]] std::pair<Index, Index> place_of(double tree, double node) const {
    if (const auto found = places_.find(to_index(tree)); found != places_.end()) {
      if (const std::optional<Index> position = found->second.find(to_index(node)))
        return {found->second.tree, *position};
    }
    fail("tree ", tree, " has no node ", node, ". Export the model again.");
  }

  /// Its node has the name of its converter.
  [[nodiscard]] bool is_lightgbm() const {
    const auto is_named = [&](std::string_view part) {
      return call_.name().find(part) != std::string_view::npos;
    };
    return is_named("GBM") || is_named("Gbm") || is_named("gbm");
  }

  /// For scikit-learn's own trees, skl2onnx sends missing values right whatever the estimator does. Those
  /// trees never split with <, as XGBoost's do.
  [[nodiscard]] bool may_hide_missing_sides(const std::vector<std::string_view>& modes) const {
    return call_.graph().producer == "skl2onnx" && !is_lightgbm() &&
           std::count(modes.begin(), modes.end(), "BRANCH_LT") == 0;
  }

  void read_nodes() {
    const Numbers& trees = call_.numbers("nodes_treeids");
    const Numbers& ids = call_.numbers("nodes_nodeids");
    const Numbers& inputs = call_.numbers("nodes_featureids");
    const Numbers& if_true = call_.numbers("nodes_truenodeids");
    const Numbers& if_false = call_.numbers("nodes_falsenodeids");
    const Numbers thresholds = reals("nodes_values");
    const std::vector<std::string_view>& modes = call_.attribute("nodes_modes").texts;
    Numbers missing_is_true = call_.numbers("nodes_missing_value_tracks_true");
    forest_.has_missing_rule = may_hide_missing_sides(modes)
                                   ? std::count(missing_is_true.begin(), missing_is_true.end(), 1) > 0
                                   : !missing_is_true.empty();
    if (missing_is_true.empty()) missing_is_true.resize(ids.size());
    check_lengths({trees.size(), ids.size(), inputs.size(), if_true.size(), if_false.size(),
                   thresholds.size(), modes.size(), missing_is_true.size()});
    Tally(limits::tree_values).add(std::count(modes.begin(), modes.end(), "LEAF"), class_count_);
    call_.circuit().memory().add(std::count(modes.begin(), modes.end(), "LEAF"),
                                 class_count_ * Index{sizeof(double)});

    // The first node of a tree is its root.
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const auto [entry, fresh] = places_.try_emplace(to_index(trees[i]), Places{std::ssize(forest_.trees)});
      Tree<double>& tree = fresh ? forest_.trees.emplace_back() : forest_.trees[entry->second.tree];
      if (!entry->second.add(to_index(ids[i]), std::ssize(tree))) {
        fail("tree ", trees[i], " has the node ", ids[i], " twice. Export the model again.");
      }
      tree.emplace_back();
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const auto [t, n] = place_of(trees[i], ids[i]);
      if (modes[i] == "LEAF") {
        forest_.trees[t][n].scores.resize(class_count_);
        continue;
      }
      if (std::isnan(thresholds[i]) ||
          !(inputs[i] >= 0 && inputs[i] < static_cast<double>(forest_.columns.size()))) {
        fail("tree ", trees[i], ", node ", ids[i],
             " has no threshold or no valid input. Export the model again.");
      }
      set_split(forest_.trees[t], n, modes[i],
                {.feature = to_index(inputs[i]),
                 .threshold = thresholds[i],
                 .left = place_of(trees[i], if_true[i]).second,
                 .right = place_of(trees[i], if_false[i]).second,
                 .missing_goes_left = missing_is_true[i] != 0});
    }
  }

  /// Writes each mode with < and <=. `split` has the true branch on its left.
  static void set_split(Tree<double>& tree, Index n, std::string_view mode, TreeNode<double> split) {
    if (mode == "BRANCH_LT" || mode == "BRANCH_GTE") split.rule = SplitRule::less;
    if (mode == "BRANCH_GT" || mode == "BRANCH_GTE" || mode == "BRANCH_NEQ") swap_sides(split);
    if (mode == "BRANCH_NEQ") split.missing_goes_left = false;  // NaN differs from everything.
    if (mode == "BRANCH_EQ" || mode == "BRANCH_NEQ") {
      tree.push_back(split);
      split.rule = SplitRule::less;
      split.left = std::exchange(split.right, std::ssize(tree) - 1);
      split.missing_goes_left = false;
    } else if (mode != "BRANCH_LEQ" && mode != "BRANCH_LT" && mode != "BRANCH_GT" && mode != "BRANCH_GTE") {
      fail("its node mode \"", mode, "\" is unknown. Export the model again.");
    }
    tree[n] = std::move(split);
  }

  void read_scores() {
    const Numbers& trees = call_.numbers("class_treeids");
    const Numbers& ids = call_.numbers("class_nodeids");
    const Shape classes = call_.integers("class_ids");
    const Numbers weights = reals("class_weights");
    check_lengths({trees.size(), ids.size(), classes.size(), weights.size()});
    const std::string_view transform = post_transform(call_);
    // Two classes with weights for one alone: they score class 1, whichever class they name.
    const bool single =
        class_count_ == 2 && std::count(classes.begin(), classes.end(), classes[0]) == std::ssize(classes);
    const bool votes =
        transform == "NONE" && std::none_of(weights.begin(), weights.end(), [](double w) { return w < 0; });
    if (single && transform == "SOFTMAX") fail("it takes the softmax of one score. Export the model again.");

    Numbers base = reals("base_values");
    if (single && !base.empty() && base.size() <= 2) base = {0, base.back()};
    // skl2onnx writes a single 0 for boosting that starts from zero.
    if (base.empty() || base == Numbers{0}) base.resize(class_count_);
    if (std::ssize(base) != class_count_)
      fail("its base_values do not fit its classes. Export the model again.");
    if (single && votes) base[0] = 1 - base[1];
    for (std::size_t i = 0; i < ids.size(); ++i) {
      Numbers& scores = scores_at(trees[i], ids[i], classes[i]);
      scores[single ? 1 : classes[i]] += weights[i];
      if (single && votes) scores[0] -= weights[i];
    }
    forest_.options.base_scores = std::move(base);
    forest_.options.scores_are_confidence = votes && (single || scores_sum_to_one());
    forest_.has_one_score = single && !votes;
  }

  void read_values() {
    const Numbers& trees = call_.numbers("target_treeids");
    const Numbers& ids = call_.numbers("target_nodeids");
    const Shape targets = call_.integers("target_ids");
    const Numbers weights = reals("target_weights");
    check_lengths({trees.size(), ids.size(), targets.size(), weights.size()});
    const std::string_view aggregate = call_.text("aggregate_function", "SUM");
    if (aggregate != "SUM" && aggregate != "AVERAGE")
      fail("it takes the ", aggregate, " of its trees. Export a model that adds or averages them.");
    const auto divisor = static_cast<double>(aggregate == "SUM" ? 1 : forest_.trees.size());
    for (std::size_t i = 0; i < ids.size(); ++i)
      scores_at(trees[i], ids[i], targets[i] + 1)[1] += weights[i] / divisor;
    const Numbers base = reals("base_values");
    if (base.size() > 1) fail("its base_values do not fit its one target. Export the model again.");
    forest_.options.base_scores = {0, base.empty() ? 0 : base.front()};
    forest_.has_one_score = true;
  }

  /// Of the leaf that has a weight for this score.
  [[nodiscard]] Numbers& scores_at(double tree, double node, Index score) {
    const auto [t, n] = place_of(tree, node);
    Numbers& scores = forest_.trees[t][n].scores;
    if (scores.empty() || score < (is_regressor_ ? 1 : 0) || score >= class_count_)
      fail("tree ", tree, ", node ", node, " has a weight for no leaf or no class. Export the model again.");
    return scores;
  }

  /// A one-hot column of bins rises and falls again with its feature. So each split on what follows from
  /// bins becomes splits on the bins themselves, one wherever the side changes.
  void split_on_bins() {
    const Columns& columns = call_.circuit().columns();
    std::vector<Numbers> values(forest_.columns.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Column& column = columns[forest_.columns[i]];
      if (column.binned < 0) continue;
      values[i] = columns.by_bin(forest_.columns[i], column.binned);
      call_.circuit().memory().add(std::ssize(values[i]), sizeof(double));
      forest_.columns[i] = column.binned;
    }
    for (Tree<double>& tree : forest_.trees) {
      for (Index n = std::ssize(tree) - 1; n >= 0; --n) {
        if (!tree[n].is_leaf() && !values[tree[n].feature].empty())
          split_on_bins(tree, n, values[tree[n].feature]);
      }
    }
  }

  void split_on_bins(Tree<double>& tree, Index n, const Numbers& values) {
    call_.circuit().work().add(std::ssize(values));
    const TreeNode<double> split = tree[n];
    const auto child_of = [&](Index bin) { return split.goes_left(values[bin]) ? split.left : split.right; };
    const Index last = std::ssize(values) - 1;
    std::optional<TreeNode<double>> rest;  // For the bins above those so far.
    for (Index bin = last - 1; bin >= 0; --bin) {
      if (child_of(bin) == child_of(bin + 1) && (bin > 0 || rest)) continue;
      if (rest) tree.push_back(*rest);
      call_.circuit().memory().add(sizeof(TreeNode<double>));
      rest = {.feature = split.feature,
              .threshold = static_cast<double>(bin),
              .left = child_of(bin),
              .right = rest ? std::ssize(tree) - 1 : child_of(last)};
    }
    tree[n] = *rest;
  }

  /// Tells a forest's shares from raw scores that happen to be positive.
  [[nodiscard]] bool scores_sum_to_one() const {
    const auto sum_of = [](const Numbers& scores) {
      return std::accumulate(scores.begin(), scores.end(), 0.0);
    };
    Interval<double> total{sum_of(forest_.options.base_scores), sum_of(forest_.options.base_scores)};
    for (const Tree<double>& tree : forest_.trees) {
      Interval<double> range{infinity<double>, 0};
      for (const TreeNode<double>& node : tree) {
        if (node.is_leaf())
          range = {std::min(range.lower, sum_of(node.scores)), std::max(range.upper, sum_of(node.scores))};
      }
      total = {total.lower + range.lower, total.upper + range.upper};
    }
    return total.lower > 1 - 1e-4 && total.upper < 1 + 1e-4;
  }

  Call& call_;
  Index class_count_;
  bool is_regressor_;
  Forest forest_;
  std::map<Index, Places> places_;  ///< By a tree's id.
};

inline void tree_ensemble_classifier(Call& call) {
  std::vector<Value> labels = class_labels(call);
  Forest forest = ForestReader(call, std::ssize(labels)).read();
  give_classified(call, {.forest = std::move(forest)}, std::move(labels));
}

inline void tree_ensemble_regressor(Call& call) {
  check_one_target(call.integer("n_targets", 1));
  give_regressed(call, call.circuit().add_forest(ForestReader(call, 2, true).read(), 2).front());
}

}  // namespace explore::detail::onnx
