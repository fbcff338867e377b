#pragma once

#include <utility>
#include <variant>

#include "explore/model/network.hpp"
#include "explore/model/tree_ensemble.hpp"

namespace explore {

namespace detail {
struct AnyModelAccess;
}

/// A network or a tree ensemble, whichever a file held.
template <std::floating_point Real>
class AnyModel {
 public:
  using Scalar = Real;

  explicit AnyModel(Network<Scalar> network) : model_(std::move(network)) {}
  explicit AnyModel(TreeEnsemble<Scalar> ensemble) : model_(std::move(ensemble)) {}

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

 private:
  friend struct detail::AnyModelAccess;

  std::variant<Network<Scalar>, TreeEnsemble<Scalar>> model_;
};

namespace detail {

struct AnyModelAccess {
  template <std::floating_point Scalar, class Visitor>
  [[nodiscard]] static auto visit(const AnyModel<Scalar>& model, const Visitor& visitor) {
    return std::visit(visitor, model.model_);
  }
};

}  // namespace detail

}  // namespace explore
