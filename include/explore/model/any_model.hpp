#pragma once

#include <utility>
#include <variant>

#include "explore/model/composite/composite.hpp"
#include "explore/model/network.hpp"
#include "explore/model/sparse_network.hpp"
#include "explore/model/tree_ensemble.hpp"

namespace explore {

namespace detail {
struct AnyModelAccess;

/// What a model's file left unsaid, or said beside the model.
struct Unsaid {
  /// It has one output, which is read as a logit but may be a regressor's value.
  bool may_be_value = false;
  bool logit_is_the_rule = false;  ///< Of the file's format, so that reading it so needs no warning.
  bool kind_is_stated = false;  ///< Whether it is a classifier or a regressor, so that no option may differ.
  bool has_only_margins = false;  ///< As an SVM: the softmax of its scores is no probability.
  std::vector<std::string> assumptions{};
  std::vector<Index> input_shape{};  ///< Of one instance, where the model has one input.
};
}  // namespace detail

/// Whichever model a file held: a network, a tree ensemble, or one that is made of several parts.
template <std::floating_point Real>
class AnyModel {
 public:
  using Scalar = Real;

  explicit AnyModel(Network<Scalar> network) : model_(std::move(network)) {}
  explicit AnyModel(TreeEnsemble<Scalar> ensemble) : model_(std::move(ensemble)) {}
  /// For the readers. It is neither a network() nor an ensemble().
  explicit AnyModel(detail::SparseNetwork<Scalar> network) : model_(std::move(network)) {}
  explicit AnyModel(detail::Composite<Scalar> composite) : model_(std::move(composite)) {}

  /// Null unless the model is of that kind.
  [[nodiscard]] const Network<Scalar>* network() const { return std::get_if<Network<Scalar>>(&model_); }
  [[nodiscard]] const TreeEnsemble<Scalar>* ensemble() const {
    return std::get_if<TreeEnsemble<Scalar>>(&model_);
  }

  [[nodiscard]] const std::vector<Feature<Scalar>>& features() const {
    return std::visit(
        [](const auto& model) -> const auto& { return model.features(); }, model_);
  }
  [[nodiscard]] const std::vector<std::string>& classes() const {
    return std::visit(
        [](const auto& model) -> const auto& { return model.classes(); }, model_);
  }
  void set_features(std::vector<Feature<Scalar>> features) {
    std::visit([&](auto& model) { model.set_features(std::move(features)); }, model_);
  }
  void set_classes(std::vector<std::string> classes) {
    std::visit([&](auto& model) { model.set_classes(std::move(classes)); }, model_);
  }

  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const {
    return std::visit([&](const auto& model) { return model.scores(x); }, model_);
  }
  [[nodiscard]] Link link() const {
    return std::visit([](const auto& model) { return *detail::link_of(model); }, model_);
  }
  [[nodiscard]] Vector<Scalar> confidence(const Vector<Scalar>& x) const {
    return std::visit([&](const auto& model) { return explore::confidence(model, x); }, model_);
  }
  [[nodiscard]] LinearRegion<Scalar> region_at(const Vector<Scalar>& x) const {
    return std::visit([&](const auto& model) { return model.region_at(x); }, model_);
  }

  /// A sentence for each thing that its file did not say, and that the reader had to assume.
  [[nodiscard]] const std::vector<std::string>& assumptions() const { return unsaid_.assumptions; }

 private:
  friend struct detail::AnyModelAccess;

  std::variant<Network<Scalar>, TreeEnsemble<Scalar>, detail::SparseNetwork<Scalar>,
               detail::Composite<Scalar>>
      model_;
  detail::Unsaid unsaid_;
};

namespace detail {

struct AnyModelAccess {
  template <std::floating_point Scalar, class Visitor>
  [[nodiscard]] static auto visit(const AnyModel<Scalar>& model, const Visitor& visitor) {
    return std::visit(visitor, model.model_);
  }

  /// These two are null unless the model is one.
  template <std::floating_point Scalar>
  [[nodiscard]] static const Composite<Scalar>* composite(const AnyModel<Scalar>& model) {
    return std::get_if<Composite<Scalar>>(&model.model_);
  }

  template <std::floating_point Scalar>
  [[nodiscard]] static const SparseNetwork<Scalar>* sparse_network(const AnyModel<Scalar>& model) {
    return std::get_if<SparseNetwork<Scalar>>(&model.model_);
  }

  template <std::floating_point Scalar>
  [[nodiscard]] static const Unsaid& unsaid(const AnyModel<Scalar>& model) {
    return model.unsaid_;
  }

  template <std::floating_point Scalar>
  [[nodiscard]] static AnyModel<Scalar> with_unsaid(AnyModel<Scalar> model, Unsaid unsaid) {
    model.unsaid_ = std::move(unsaid);
    return model;
  }
};

}  // namespace detail

}  // namespace explore
