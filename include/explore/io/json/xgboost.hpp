#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "explore/io/file.hpp"
#include "explore/io/json/boosting.hpp"
#include "explore/model/any_model.hpp"
#include "explore/model/missing_values.hpp"

namespace explore::detail::json {

/// Reads what XGBoost's save_model writes to a .json or .ubj file.
template <std::floating_point Scalar>
class XgboostReader {
  using Json = View<Working<Scalar>>;

 public:
  explicit XgboostReader(Json learner) : learner_(std::move(learner)) {
    const Json parameters = learner_["learner_model_param"];
    features_ = boosted_features<Scalar>(learner_, count(parameters, "num_feature"), "f");
    const std::string objective = learner_["objective"]["name"].text();
    const bool multi = objective == "multi:softprob" || objective == "multi:softmax";
    const ScoreKind link = link_of(objective);
    if (count(parameters, "num_target") > 1) {
      fail("the model has several targets or quantiles. Train one model for each.");
    }
    settle_kind(objective, link);
    groups_ = multi ? count(parameters, "num_class") : 1;
    limits::classes.check(groups_);
    if (multi && groups_ < 2) parameters.refuse("gives fewer than two classes. Export the model again.");
    const Json base = parameters["base_score"];
    for (const double score : numbers_in<float>(base, base.text(), "[], ")) {
      base_.push_back(static_cast<Scalar>(output_for(score, link)));
    }
    if (base_.size() == 1) base_.resize(groups_, Scalar{base_.front()});
    if (std::ssize(base_) != groups_) base.refuse("does not fit the classes. Export the model again.");
    read_integers();
    if (const std::optional<Scalar> marker = missing_marker()) {
      for (Feature<Scalar>& f : features_) f.missing_values = {*marker};
    }
  }

  [[nodiscard]] AnyModel<Scalar> read() && {
    return AnyModelAccess::with_unsaid(read_booster(), std::move(unsaid_));
  }

 private:
  /// How `predict` turns the sum of the trees into its answer. base_score is given as such an answer.
  [[nodiscard]] static ScoreKind link_of(const std::string& objective) {
    const auto is_among = [&](std::initializer_list<std::string_view> names) {
      return std::find(names.begin(), names.end(), objective) != names.end();
    };
    if (is_among({"multi:softprob", "multi:softmax", "binary:hinge"})) return ScoreKind::softmax;
    if (is_among({"binary:logistic", "reg:logistic"})) return ScoreKind::logit_value;
    if (is_among({"count:poisson", "reg:gamma", "reg:tweedie", "survival:cox", "survival:aft"}))
      return ScoreKind::log_value;
    if (is_among({"reg:squarederror", "reg:linear", "reg:squaredlogerror", "reg:pseudohubererror",
                  "reg:absoluteerror", "reg:quantileerror", "reg:expectileerror", "rank:pairwise",
                  "rank:ndcg", "rank:map", "binary:logitraw"}))
      return ScoreKind::value;
    fail("the objective \"", objective, "\" is unknown, and so is what the model's output means. Train with ",
         "binary:logistic, multi:softprob or reg:squarederror.");
  }

  [[nodiscard]] static double output_for(double answer, ScoreKind link) {
    if (link == ScoreKind::logit_value) return std::log(answer / (1 - answer));
    return link == ScoreKind::log_value ? std::log(answer) : answer;
  }

  void settle_kind(const std::string& objective, ScoreKind link) {
    const std::string settings = scikit_settings();
    const bool is_classifier = settings.find("\"classifier\"") != std::string::npos ||
                               settings.find("Classifier\"") != std::string::npos;
    kind_ = link;
    if (objective == "binary:logistic" || (link == ScoreKind::logit_value && is_classifier)) {
      kind_ = ScoreKind::softmax;
    } else if (objective == "binary:logitraw") {
      unsaid_.assumptions.push_back(raw_score_assumption(objective));
    } else if (is_classifier && link != ScoreKind::softmax) {
      unsaid_.assumptions.push_back(
          concat("The classifier was trained with ", objective,
                 ", so its output is read as a value. XGBClassifier cuts it at 0.5."));
    }
  }

  /// What XGBoost's scikit-learn classes note of themselves, as a text of Python's own JSON.
  [[nodiscard]] std::string scikit_settings() const {
    const auto settings = find_path(learner_, {"attributes", "scikit_learn"});
    return settings ? settings->text() : "";
  }

  [[nodiscard]] AnyModel<Scalar> read_booster() {
    const Json booster = learner_["gradient_booster"];
    const std::size_t kind =
        choice(booster["name"], std::array<std::string_view, 3>{"gbtree", "dart", "gblinear"});
    if (kind == 2) return AnyModel<Scalar>(read_linear(booster["model"]["weights"]));
    const Json model = booster.find("gbtree").value_or(booster)["model"];
    const auto drop = booster.find("weight_drop") ? booster.find("weight_drop") : model.find("weight_drop");
    read_categories(model);
    const Json list = model["trees"];
    const Json groups = model["tree_info"];
    const Index used = trees_in_use(model);
    std::vector<Tree<Scalar>> trees;
    for (Index t = 0; t < used; ++t) {
      const auto group = groups.at(t).template as<Index>();
      if (group < 0 || group >= groups_) groups.at(t).refuse("is no class. Export the model again.");
      const float weight = drop && drop->size() > 0 ? drop->at(t).template as<float>() : 1;
      trees.push_back(within(concat("tree ", t), [&] {
        return read_tree(Json(list.at(t).raw()), implied_scores(groups_) + group, weight);
      }));
    }
    // The file does not show the codes above the highest that a split lists. A named column came from a data
    // frame, though, whose cells are levels, and a level such as 36 must not pass for a code.
    for (Feature<Scalar>& f : features_)
      f.accepts_unknown = f.kind == FeatureKind::category && f.categories.empty() && f.name.empty();
    name_bare_codes(features_, trees, std::vector<Index>(features_.size()));
    route_missing_codes(trees);
    base_.insert(base_.begin(), implied_scores(groups_), 0);
    return AnyModel<Scalar>(with_missing_values_routed(TreeEnsemble<Scalar>(
        std::move(trees), std::move(features_), {}, {.base_scores = std::move(base_), .score_kind = kind_})));
  }

  /// "int" is a column of an integer type, and "i" an indicator, which is a column of booleans.
  void read_integers() {
    const auto types = learner_.find("feature_types");
    for (Index i = 0; types && types->size() > 0 && i < std::ssize(features_); ++i) {
      const std::string type = types->at(i).text();
      if (type == "int" || type == "i") features_[i].kind = FeatureKind::integer;
      if (type == "i") {
        features_[i].min = 0;
        features_[i].max = 1;
      }
    }
  }

  /// XGBClassifier's `missing`, which versions before 2 keep.
  [[nodiscard]] std::optional<Scalar> missing_marker() const {
    const std::string text = scikit_settings();
    constexpr std::string_view key = "\"missing\":";
    const std::size_t at = text.find(key);
    if (at == std::string::npos) return std::nullopt;
    const std::size_t start = std::min(text.find_first_not_of(' ', at + key.size()), text.size());
    double number = missing<double>;
    std::from_chars(text.data() + start, text.data() + text.size(), number);
    const auto marker = static_cast<Scalar>(number);
    return std::isfinite(marker) ? std::optional(marker) : std::nullopt;
  }

  /// XGBoost compares a category's code with `missing` too, so with missing=0 the first one counts as
  /// missing.
  void route_missing_codes(std::vector<Tree<Scalar>>& trees) {
    const std::optional<Scalar> marker = missing_marker();
    if (!marker || *marker < 0) return;
    for (Tree<Scalar>& tree : trees) {
      for (TreeNode<Scalar>& node : tree) {
        if (node.rule != SplitRule::one_of) continue;
        std::erase(node.categories, *marker);
        if (node.missing_goes_left) node.categories.push_back(*marker);
      }
    }
    for (Feature<Scalar>& f : features_) {
      if (category_of(f, *marker) < f.categories.size()) f.missing_values.clear();  // A cell holds no code.
    }
  }

  [[nodiscard]] static float split_condition(const Json& condition) {
    if (condition.raw().is_number_float() && std::isinf(condition.raw().template get<double>()))
      return condition.raw().template get<float>();  // From a binary file.
    if (!condition.raw().is_string()) return condition.template as<float>();
    const bool negative = choice(condition, std::array<std::string_view, 2>{"-Infinity", "Infinity"}) == 0;
    return negative ? -infinity<float> : infinity<float>;
  }

  /// XGBoost writes its parameters as text. One that is absent is 0.
  [[nodiscard]] static Index count(const Json& parameters, const std::string& key) {
    const auto view = parameters.find(key);
    if (!view) return 0;
    const std::vector<int> numbers = numbers_in<int>(*view, view->text(), " ");
    if (numbers.size() != 1 || numbers[0] < 0) view->refuse("is no count. Export the model again.");
    return numbers[0];
  }

  /// After early stopping, XGBClassifier predicts with the best round's trees, and a Booster with all.
  [[nodiscard]] Index trees_in_use(const Json& model) const {
    const auto attributes = learner_.find("attributes");
    if (!attributes || !attributes->find("scikit_learn") || !attributes->find("best_iteration")) {
      return model["trees"].size();
    }
    const Index rounds = count(*attributes, "best_iteration") + 1;
    if (const auto starts = model.find("iteration_indptr")) return starts->at(rounds).template as<Index>();
    const Index parallel = std::max<Index>(1, count(model["gbtree_model_param"], "num_parallel_tree"));
    limits::tree_nodes.check(rounds);
    limits::tree_nodes.check(parallel);
    return rounds * groups_ * parallel;
  }

  void read_categories(const Json& model) {
    const auto types = learner_.find("feature_types");
    const auto cats = model.find("cats");
    for (Index i = 0; i < std::ssize(features_); ++i) {
      Feature<Scalar>& f = features_[i];
      if (cats && (*cats)["enc"].size() > 0) f.categories = category_names((*cats)["enc"].at(i));
      if (!f.categories.empty() || (types && types->size() > 0 && types->at(i).text() == "c")) {
        f.kind = FeatureKind::category;
      }
    }
  }

  /// Numbers are listed as they are. Texts are joined into one list of bytes, cut at `offsets`.
  [[nodiscard]] static std::vector<std::string> category_names(const Json& column) {
    const auto cuts = column.find("offsets");
    limits::categories.check(cuts.value_or(column["values"]).size());
    if (!cuts) return column["values"].labels();
    std::string bytes;
    for (const Index byte : column["values"].template list<Index>()) bytes += static_cast<char>(byte);
    const std::vector<Index> offsets = cuts->template list<Index>();
    std::vector<std::string> names;
    for (std::size_t k = 1; k < offsets.size(); ++k) {
      if (offsets[k - 1] < 0 || offsets[k] < offsets[k - 1] || offsets[k] > std::ssize(bytes)) {
        cuts->refuse("points outside the names. Export the model again.");
      }
      names.push_back(bytes.substr(offsets[k - 1], offsets[k] - offsets[k - 1]));
    }
    return names;
  }

  [[nodiscard]] Tree<Scalar> read_tree(const Json& item, Index target, float weight) {
    if (count(item["tree_param"], "size_leaf_vector") > 1) {
      fail("its leaves hold vectors. Train with multi_strategy=\"one_output_per_tree\".");
    }
    const Json left = item["left_children"];
    const Json right = item["right_children"];
    const Json columns = item["split_indices"];
    const Json conditions = item["split_conditions"];
    const Json defaults = item["default_left"];
    const auto types = item.find("split_type");
    nodes_.add(left.size());
    Tree<Scalar> tree(left.size());
    for (Index n = 0; n < left.size(); ++n) {
      TreeNode<Scalar>& node = tree[n];
      node.left = left.at(n).template as<Index>();
      if (node.left == -1) {
        const Index classes = std::max<Index>(groups_, 2);
        values_.add(classes);
        node = leaf_for<Scalar>(target, classes, conditions.at(n).template as<float>() * weight);
        continue;
      }
      node.right = right.at(n).template as<Index>();
      node.feature = columns.at(n).template as<Index>();
      check_feature_index(features_, node.feature, "a split");
      const Json side = defaults.at(n);
      node.missing_goes_left = side.raw().is_boolean() ? side.flag() : side.template as<Index>() != 0;
      if (types && types->at(n).template as<Index>() != 0) {
        node.rule = SplitRule::one_of;
        features_[node.feature].kind = FeatureKind::category;
        swap_sides(node);  // XGBoost sends the listed categories right.
      } else {
        // Left where float(x) < condition.
        const float condition = split_condition(conditions.at(n));
        node.threshold = last_rounding_to<Scalar>(std::nextafter(condition, -infinity<float>));
      }
    }
    if (item.find("categories_nodes")) read_listed_categories(item, tree);
    return parents_first(std::move(tree));
  }

  void read_listed_categories(const Json& item, Tree<Scalar>& tree) {
    const Json owners = item["categories_nodes"];
    const Json codes = item["categories"];
    for (Index k = 0; k < owners.size(); ++k) {
      const auto n = owners.at(k).template as<Index>();
      const auto start = item["categories_segments"].at(k).template as<Index>();
      const auto size = item["categories_sizes"].at(k).template as<Index>();
      if (n < 0 || n >= std::ssize(tree) || size < 0)
        owners.at(k).refuse("is no split. Export the model again.");
      if (tree[n].rule != SplitRule::one_of) continue;  // Pruned to a leaf.
      values_.add(size);
      for (Index c = start; c < start + size; ++c) {
        tree[n].categories.push_back(category_code<Scalar>(codes.at(c).template as<Index>()));
      }
    }
  }

  /// The weights go feature by feature, and the biases come last. A missing value adds nothing.
  [[nodiscard]] Network<Scalar> read_linear(const Json& list) {
    const std::vector<float> weights = list.template list<float>();
    const Index d = std::ssize(features_);
    if (std::ssize(weights) != (d + 1) * groups_)
      list.refuse("does not fit the features. Export the model again.");
    const Eigen::Map<const Matrix<float>> table(weights.data(), groups_, d + 1);
    Layer<Scalar> layer{table.leftCols(d).template cast<Scalar>(), table.col(d).template cast<Scalar>()};
    layer.bias.array() += base_.front();  // This booster gives every class the first base score.
    std::vector<EncodedInput<Scalar>> encoding;
    for (Index i = 0; i < d; ++i) encoding.push_back({.feature = i, .if_missing = 0});
    return Network<Scalar>({std::move(layer)}, std::move(features_), {}, std::move(encoding), kind_);
  }

  Json learner_;
  Features<Scalar> features_;
  Index groups_ = 1;  ///< Trees in a round: one for two classes, else one for each.
  std::vector<Scalar> base_;
  ScoreKind kind_ = ScoreKind::softmax;
  Unsaid unsaid_{.kind_is_stated = true};
  Tally nodes_{limits::tree_nodes};
  Tally values_{limits::tree_values};
};

}  // namespace explore::detail::json
