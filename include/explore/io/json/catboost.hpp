#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "explore/io/json/catboost_trees.hpp"

namespace explore::detail::json {

/// Reads what CatBoost's save_model writes with format="json".
template <std::floating_point Scalar>
class CatboostReader {
  using Json = View<Working<Scalar>>;
  using Nodes = std::vector<CatboostNode<Scalar>>;

 public:
  explicit CatboostReader(Json root)
      : root_(std::move(root)), features_(root_), tests_(root_["features_info"], features_) {
    if (const auto scaling = root_.find("scale_and_bias")) {
      scale_ = scaling->at(0).template as<double>();
      const Json bias = scaling->at(1);
      biases_ =
          bias.raw().is_array() ? bias.template list<Scalar>() : std::vector{bias.template as<Scalar>()};
    }
  }

  [[nodiscard]] AnyModel<Scalar> read() && {
    const bool symmetric = root_.find("oblivious_trees").has_value();
    const Json list = root_[symmetric ? "oblivious_trees" : "trees"];
    CatboostExpansion<Scalar> expand(tests_, features_.features());
    std::vector<Tree<Scalar>> trees;
    for (Index t = 0; t < list.size(); ++t) {
      trees.push_back(within(concat("tree ", t), [&] {
        return expand(symmetric ? symmetric_tree(list.at(t)) : nested_tree(list.at(t)));
      }));
    }
    if (trees.empty()) fail("the model has no trees. Train it before you export it.");
    if (std::count(biases_.begin(), biases_.end(), 0) == std::ssize(biases_)) biases_.assign(outputs_, 0);
    biases_.insert(biases_.begin(), implied_scores(outputs_), 0);
    const ScoreKind kind = read_loss();
    TreeEnsemble<Scalar> ensemble(std::move(trees), features_.features(),
                                  kind >= ScoreKind::value ? std::vector<std::string>{} : class_names(),
                                  {.base_scores = std::move(biases_), .score_kind = kind});
    return AnyModelAccess::with_unsaid(AnyModel<Scalar>(std::move(ensemble)), std::move(unsaid_));
  }

 private:
  [[nodiscard]] std::optional<Json> info(std::initializer_list<const char*> path) const {
    const auto model_info = root_.find("model_info");
    return model_info ? find_path(*model_info, path) : std::nullopt;
  }

  [[nodiscard]] ScoreKind read_loss() {
    const auto type = info({"params", "loss_function", "type"});
    const std::string loss = type ? type->text() : "";
    if (const auto threshold = info({"binclass_probability_threshold"})) {
      unsaid_.assumptions.push_back(concat("The model's own probability threshold, ", threshold->label(),
                                           ", is not applied. Give it as the threshold to apply it."));
    }
    if (loss.empty() || loss.find("UserDefined") != std::string::npos) {
      const bool has_classes = outputs_ > 1 || info({"class_params"});
      if (has_classes && loss.find("MultiTarget") == std::string::npos) return ScoreKind::softmax;
      if (outputs_ == 1) unsaid_.assumptions.push_back(raw_score_assumption("a custom or unnamed loss"));
    }
    if (loss == "MultiClass") return ScoreKind::softmax;
    if (loss == "MultiClassOneVsAll") return ScoreKind::one_vs_rest;
    if (outputs_ > 1)
      fail("the loss ", loss, " gives ", outputs_, " values for a row. Train one model for each target.");
    if (loss == "Logloss" || loss == "CrossEntropy" || loss == "Focal") return ScoreKind::softmax;
    return loss == "Poisson" || loss == "Tweedie" ? ScoreKind::log_value : ScoreKind::value;
  }

  /// class_to_label picks the classes that occurred in training.
  [[nodiscard]] std::vector<std::string> class_names() const {
    const auto names = info({"class_params", "class_names"});
    const auto picks = info({"class_params", "class_to_label"});
    if (!picks || picks->size() != std::max<Index>(outputs_, 2)) return {};
    if (!names || names->size() == 0) return picks->labels();
    std::vector<std::string> picked;
    for (const Index k : picks->template list<Index>()) picked.push_back(names->at(k).label());
    return picked;
  }

  [[nodiscard]] CatboostNode<Scalar> leaf(std::span<const double> values) {
    if (outputs_ == 0) outputs_ = std::ssize(values);
    limits::classes.check(outputs_);
    if (values.empty() || std::ssize(values) != outputs_)
      fail("its leaves do not all have a value for each class. Export the model again.");
    CatboostNode<Scalar> node{.scores = std::vector<Scalar>(implied_scores(outputs_))};
    for (const double value : values) node.scores.push_back(static_cast<Scalar>(scale_ * value));
    return node;
  }

  /// Each level has one split. The outcome of split k is bit k of a leaf's position.
  [[nodiscard]] Nodes symmetric_tree(const Json& item) {
    const std::vector<Json> splits = items_of(item, "splits");
    const std::vector<double> values = item["leaf_values"].template list<double>();
    Limit{20, "levels in a symmetric tree"}.check(std::ssize(splits));
    const std::size_t leaves = std::size_t{1} << splits.size();
    if (values.size() % leaves != 0) item.refuse("has no value for each leaf. Export the model again.");
    // A level of `width` nodes starts at width - 1, and lists them by the bits so far.
    Nodes nodes;
    Index width = 1;
    for (const Json& split : splits) {
      const Index test = tests_.of(split);
      const Index next = 2 * width - 1;
      for (Index bits = 0; bits < width; ++bits) nodes.push_back({test, {next + bits, next + bits + width}});
      width *= 2;
    }
    const std::size_t each = values.size() / leaves;
    for (std::size_t k = 0; k < leaves; ++k) nodes.push_back(leaf(std::span(values).subspan(k * each, each)));
    return nodes;
  }

  /// The right child is for a split that holds.
  [[nodiscard]] Nodes nested_tree(const Json& top) {
    Nodes nodes;
    std::vector<Json> items{top};
    for (std::size_t n = 0; n < items.size(); ++n) {
      const Json item(items[n].raw(), "a node");
      if (const auto value = item.find("value")) {
        nodes.push_back(leaf(value->raw().is_array() ? value->template list<double>()
                                                     : std::vector{value->template as<double>()}));
        continue;
      }
      nodes.push_back({tests_.of(item["split"]), {std::ssize(items), std::ssize(items) + 1}});
      items.push_back(item["left"]);
      items.push_back(item["right"]);
    }
    return nodes;
  }

  Json root_;
  CatboostFeatures<Scalar> features_;
  CatboostTests<Scalar> tests_;
  double scale_ = 1;
  std::vector<Scalar> biases_;
  Index outputs_ = 0;  ///< Values in a leaf. Known from the first one on.
  Unsaid unsaid_{.kind_is_stated = true};
};

}  // namespace explore::detail::json
