#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "explore/core/wording.hpp"
#include "explore/model/composite/members.hpp"
#include "explore/regions/black_box/black_box_geometry.hpp"
#include "explore/regions/bounded/bounded_geometry.hpp"
#include "explore/regions/bounded/box_encloser.hpp"
#include "explore/regions/custom/custom_geometry.hpp"
#include "explore/regions/network/network_geometry.hpp"
#include "explore/regions/network/sparse_geometry.hpp"
#include "explore/regions/trees/tree_geometry.hpp"

// The one list of the kinds of model. A kind is a specialisation of ModelKind, and nothing above this folder
// asks which one it has.
namespace explore::detail {

/// What a model is, for people.
struct ModelSummary {
  std::string kind;
  std::string in_words;
  std::vector<std::pair<std::string, std::size_t>> sizes{};
};

/// Any type that is known only by the concept that it meets.
template <class Model>
struct ModelKind {
  using Scalar = typename Model::Scalar;

  [[nodiscard]] static SharedGeometry<Scalar> geometry(
      const Model& model, const ScoreMap<Scalar>& map) requires(!PiecewiseLinear<Model>) {
    return bounded_geometry<Scalar>(
        std::make_shared<const BoxEncloser<Scalar>>(std::make_shared<const Model>(model)), map);
  }

  [[nodiscard]] static SharedGeometry<Scalar> geometry(
      const Model& model, const ScoreMap<Scalar>& map) requires PiecewiseLinear<Model> {
    const auto own = std::make_shared<const Model>(model);
    // What has the wrong shape is passed on empty, for the geometry to name.
    const auto scores = [own, map](const Vector<Scalar>& x) {
      const Vector<Scalar> given = own->scores(x);
      return given.size() == map.weights.cols() ? map(given) : Vector<Scalar>();
    };
    const auto region_at = [own, map](const Vector<Scalar>& x) {
      LinearRegion<Scalar> region = own->region_at(x);
      if (region.T.rows() != map.weights.cols() || region.c.size() != map.weights.cols())
        return LinearRegion<Scalar>{};
      region.T = map.weights.lazyProduct(region.T).eval();
      region.c = map(region.c);
      return region;
    };
    return custom_geometry<Scalar>(map.weights.rows(), scores, region_at);
  }

  /// For a model that is not prepared, and so has no geometry. It must outlive the result.
  [[nodiscard]] static std::shared_ptr<const Coalitions<Scalar>> coalitions(const Model& /*model*/) {
    return nullptr;
  }

  [[nodiscard]] static ModelSummary summary(const Model& /*model*/) {
    return {"custom", "of a type of your own"};
  }
};

template <std::floating_point Scalar>
struct ModelKind<Network<Scalar>> {
  [[nodiscard]] static SharedGeometry<Scalar> geometry(const Network<Scalar>& model,
                                                       const ScoreMap<Scalar>& map) {
    if (is_better_sparse(model)) return sparse_geometry(sparse_network_of(model), map);
    return network_geometry(model, map);
  }
  [[nodiscard]] static std::shared_ptr<const Coalitions<Scalar>> coalitions(const Network<Scalar>& model) {
    if (is_better_sparse(model)) return sparse_coalitions(sparse_network_of(model));
    return network_coalitions(model);
  }

  [[nodiscard]] static ModelSummary summary(const Network<Scalar>& model) {
    const std::size_t layers = model.layers().size();
    std::size_t neurons = 0;
    for (const Layer<Scalar>& layer : model.layers()) neurons += layer.bias.size();
    ModelSummary result{
        "network",
        concat("a network of ", counted(layers, "layer"), " and ", counted(neurons, "neuron")),
        {{"layers", layers}, {"neurons", neurons}}};
    const std::vector<Activation<Scalar>>& activations = model.layers()[0].activations;
    const auto is_identity = [](const Activation<Scalar>& f) { return f.kind == ActivationKind::identity; };
    if (layers == 1 && std::all_of(activations.begin(), activations.end(), is_identity)) {
      result.kind = "linear";
      result.in_words = model.link().gives_value() ? "a linear model" : "a linear classifier";
    }
    return result;
  }
};

template <std::floating_point Scalar>
struct ModelKind<SparseNetwork<Scalar>> {
  [[nodiscard]] static SharedGeometry<Scalar> geometry(const SparseNetwork<Scalar>& model,
                                                       const ScoreMap<Scalar>& map) {
    return sparse_geometry(model, map);
  }
  [[nodiscard]] static std::shared_ptr<const Coalitions<Scalar>> coalitions(
      const SparseNetwork<Scalar>& model) {
    return sparse_coalitions(model);
  }

  [[nodiscard]] static ModelSummary summary(const SparseNetwork<Scalar>& model) {
    const std::vector<Index> depths = model.neurons().depths();
    const auto layers = static_cast<std::size_t>(*std::max_element(depths.begin(), depths.end()));
    const std::size_t neurons = model.neurons().neurons.size();
    return {"network",
            concat("a sparse network of ", counted(layers, "layer"), " and ", counted(neurons, "neuron")),
            {{"layers", layers}, {"neurons", neurons}}};
  }
};

template <std::floating_point Scalar>
struct ModelKind<TreeEnsemble<Scalar>> {
  [[nodiscard]] static SharedGeometry<Scalar> geometry(const TreeEnsemble<Scalar>& model,
                                                       const ScoreMap<Scalar>& map) {
    return tree_geometry(model, map);
  }
  [[nodiscard]] static std::shared_ptr<const Coalitions<Scalar>> coalitions(
      const TreeEnsemble<Scalar>& model) {
    return tree_coalitions(model);
  }

  [[nodiscard]] static ModelSummary summary(const TreeEnsemble<Scalar>& model) {
    const std::size_t trees = model.trees().size();
    std::size_t leaves = 0;
    for (const Tree<Scalar>& tree : model.trees())
      leaves += std::count_if(tree.begin(), tree.end(), [](const auto& node) { return node.is_leaf(); });
    return {"trees",
            concat("an ensemble of ", counted(trees, "tree"), " with ", leaves, " leaves"),
            {{"trees", trees}, {"leaves", leaves}}};
  }
};

/// A calibrated one is its core, under another link.
template <std::floating_point Scalar>
struct ModelKind<Composite<Scalar>> {
  [[nodiscard]] static SharedGeometry<Scalar> geometry(const Composite<Scalar>& model,
                                                       const ScoreMap<Scalar>& map) {
    if (!model.calibrated()) return formula_geometry(model, map);
    return std::visit([&]<class Core>(const Core& core) { return ModelKind<Core>::geometry(core, map); },
                      model.calibrated()->core);
  }

  [[nodiscard]] static std::shared_ptr<const Coalitions<Scalar>> coalitions(const Composite<Scalar>& model) {
    if (!model.calibrated()) return nullptr;
    return std::visit([]<class Core>(const Core& core) { return ModelKind<Core>::coalitions(core); },
                      model.calibrated()->core);
  }

  [[nodiscard]] static ModelSummary summary(const Composite<Scalar>& model) {
    if (model.calibrated()) {
      ModelSummary result =
          std::visit([]<class Core>(const Core& core) { return ModelKind<Core>::summary(core); },
                     model.calibrated()->core);
      result.in_words += ", calibrated";
      return result;
    }
    std::size_t trees = 0;
    std::size_t vectors = 0;
    for (const TreeEnsemble<Scalar>& ensemble : model.formula().ensembles()) trees += ensemble.trees().size();
    for (const auto& machine : model.formula().machines()) vectors += machine.kernel->vectors.rows();
    Names parts;
    if (trees > 0) parts.push_back(counted(trees, "tree"));
    if (vectors > 0) parts.push_back(counted(vectors, "support vector"));
    const bool is_one_machine = trees == 0 && model.formula().machines().size() == 1;
    return {is_one_machine ? "kernel" : "composite",
            concat(is_one_machine ? "a kernel machine" : "a model of several parts",
                   parts.empty() ? "" : " with ", listed(parts)),
            {{"trees", trees}, {"support_vectors", vectors}}};
  }
};

/// Its geometry is made from its BatchRunner, which knows the decision rule.
template <std::floating_point Scalar>
struct ModelKind<BlackBoxModel<Scalar>> {
  [[nodiscard]] static std::shared_ptr<const Coalitions<Scalar>> coalitions(
      const BlackBoxModel<Scalar>& model) {
    return black_box_geometry(runner_of(model))->coalitions();
  }

  [[nodiscard]] static ModelSummary summary(const BlackBoxModel<Scalar>& /*model*/) {
    return {"black_box", "a black box"};
  }
};

/// Whichever kind it holds.
template <std::floating_point Scalar>
struct ModelKind<AnyModel<Scalar>> {
  [[nodiscard]] static SharedGeometry<Scalar> geometry(const AnyModel<Scalar>& model,
                                                       const ScoreMap<Scalar>& map) {
    return AnyModelAccess::visit(
        model, [&]<class Held>(const Held& held) { return ModelKind<Held>::geometry(held, map); });
  }
  [[nodiscard]] static std::shared_ptr<const Coalitions<Scalar>> coalitions(const AnyModel<Scalar>& model) {
    return AnyModelAccess::visit(
        model, []<class Held>(const Held& held) { return ModelKind<Held>::coalitions(held); });
  }
  [[nodiscard]] static ModelSummary summary(const AnyModel<Scalar>& model) {
    return AnyModelAccess::visit(model,
                                 []<class Held>(const Held& held) { return ModelKind<Held>::summary(held); });
  }
};

}  // namespace explore::detail
