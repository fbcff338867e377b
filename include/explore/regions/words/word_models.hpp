#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "explore/model/any_model.hpp"
#include "explore/regions/words/network_words.hpp"
#include "explore/regions/words/tree_words.hpp"

namespace explore::detail {

/// All the model's features, given the values of the text's terms.
[[nodiscard]] inline Vector<double> instance_of(const AnyModel<double>& model, const CountedText& text,
                                                const Vector<double>& values) {
  Vector<double> x = Vector<double>::Zero(std::ssize(model.features()));
  for (Index t = 0; t < values.size(); ++t) x[text.terms[t].feature] = values[t];
  return x;
}

/// Any other model is run on its whole vocabulary, and has no bounds.
class WholeModelWords final : public WordModel {
 public:
  WholeModelWords(const AnyModel<double>& model, const CountedText& text) : model_(&model), text_(&text) {}

  [[nodiscard]] Vector<double> scores(const Vector<double>& values, BatchedMeter& meter) override {
    constexpr Index operations_a_feature = 100;
    meter.charge(operations_a_feature * std::ssize(model_->features()));
    return model_->scores(instance_of(*model_, *text_, values));
  }

 private:
  const AnyModel<double>* model_;
  const CountedText* text_;
};

/// The arguments must outlive it.
/// @throws Error if the model reads a category.
[[nodiscard]] inline std::unique_ptr<WordModel> word_model_of(const AnyModel<double>& model,
                                                              const CountedText& text,
                                                              const TermCounter& counter) {
  for (Index i = 0; i < std::ssize(model.features()); ++i) {
    if (model.features()[i].kind == FeatureKind::category)
      fail(mention(model.features(), i), " is a category. Give a model of word counts alone.");
  }
  std::vector<Index> term_of(model.features().size(), -1);
  for (Index t = 0; t < std::ssize(text.terms); ++t) term_of[text.terms[t].feature] = t;

  const Network<double>* network = model.network();
  const TreeEnsemble<double>* ensemble = model.ensemble();
  const Composite<double>* composite = AnyModelAccess::composite(model);
  if (composite != nullptr && composite->calibrated()) {
    network = std::get_if<Network<double>>(&composite->calibrated()->core);
    ensemble = std::get_if<TreeEnsemble<double>>(&composite->calibrated()->core);
  }
  if (network != nullptr) return std::make_unique<NetworkWords>(*network, counter, term_of);
  if (ensemble != nullptr) return std::make_unique<TreeWords>(*ensemble, term_of);
  return std::make_unique<WholeModelWords>(model, text);
}

}  // namespace explore::detail
