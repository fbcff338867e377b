#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "explore/model/network.hpp"
#include "explore/model/relaxation.hpp"
#include "explore/regions/words/word_model.hpp"

namespace explore::detail {

/// A network or a linear model on one text. Its bound is CROWN's: each neuron is held between two lines, and
/// the lead is substituted back through them to a sum over the words, whose best removals come by selection.
class NetworkWords final : public WordModel {
 public:
  /// `term_of` has each feature's term, or -1. `network` reads only numbers, and must outlive this.
  NetworkWords(const Network<double>& network, const TermCounter& counter, const std::vector<Index>& term_of)
      : layers_(&network.layers()), counter_(&counter), sides_(network.layers().size()) {
    const Matrix<double>& all_weights = layers_->front().weights;
    first_weights_.setZero(all_weights.rows(), counter.whole().size());
    for (Index input = 0; input < all_weights.cols(); ++input) {
      const Index term = term_of[network.encoding()[input].feature];
      if (term >= 0) first_weights_.col(term) += all_weights.col(input);
    }
    for (std::size_t k = 0; k < layers_->size(); ++k) {
      cost_ += weights(k).size();
      sides_[k].resize(weights(k).rows());
    }
  }

  [[nodiscard]] Vector<double> scores(const Vector<double>& values, BatchedMeter& meter) override {
    meter.charge(cost_);
    return as_scores(run(values, [](std::size_t, Index, double) {}));
  }

  [[nodiscard]] bool has_bounds() const override { return true; }

  void prepare(const Removals& texts, BatchedMeter& meter) override {
    has_free_slopes_ = false;
    for (std::size_t k = 0; k < layers_->size(); ++k) {
      const Layer<double>& layer = (*layers_)[k];
      for (Index i = 0; i < layer.bias.size(); ++i) {
        if (layer.activation(i).kind == ActivationKind::identity) continue;
        meter.charge(operations_a_word * texts.words() + (k == 0 ? 0 : 2 * cost_));
        sides_[k][i] = sides_of(layer.activation(i), span_of(texts, k, i));
        has_free_slopes_ = has_free_slopes_ || sides_[k][i].is_hinge;
      }
    }
  }

  [[nodiscard]] bool may_reach_zero(const Removals& texts, const ClassLead& lead, Vector<double>& gains,
                                    BatchedMeter& meter) override {
    for (int round = 1;; ++round) {
      meter.charge(2 * cost_ + operations_a_word * texts.words());
      Form form{lead.weights.tail(layers_->back().bias.size()), lead.offset};
      form = above_on_words(layers_->size(), std::move(form));
      if (!texts.may_reach_zero(form.weights, form.offset, gains)) return false;
      if (!has_free_slopes_ || round == rounds_of_slopes) return true;
      turn_slopes_towards(texts.best_text(gains), 1.0 / round);
    }
  }

 private:
  static constexpr int rounds_of_slopes = 4;
  static constexpr Index operations_a_word = 16;  ///< Of a selection of the best removals.

  /// Two lines that hold a neuron's activation between them.
  struct Sides {
    Line<double> below{};
    Line<double> above{};
    bool is_hinge = false;  ///< A ReLU that may be on or off. Any slope from 0 to 1 then lies below it.
  };

  struct Form {
    Vector<double> weights;
    double offset = 0;
  };

  [[nodiscard]] const Matrix<double>& weights(std::size_t k) const {
    return k == 0 ? first_weights_ : (*layers_)[k].weights;
  }

  /// The outputs. visit(layer, neuron, sum) sees each neuron before its activation.
  template <class Visit>
  Vector<double> run(Vector<double> values, const Visit& visit) const {
    for (std::size_t k = 0; k < layers_->size(); ++k) {
      const Layer<double>& layer = (*layers_)[k];
      Vector<double> next = layer.bias;
      next.noalias() += weights(k) * values;
      for (Index i = 0; i < next.size(); ++i) {
        visit(k, i, next[i]);
        next[i] = layer.activation(i)(next[i]);
      }
      values = std::move(next);
    }
    return values;
  }

  /// From a form of the outputs of the first `depth` layers, one of the words that is never under it. Each
  /// word's weight holds its value before the norm.
  [[nodiscard]] Form above_on_words(std::size_t depth, Form form) const {
    for (std::size_t k = depth; k-- > 0;) {
      for (Index i = 0; i < form.weights.size(); ++i) {
        const Line<double>& side = form.weights[i] > 0 ? sides_[k][i].above : sides_[k][i].below;
        form.offset += form.weights[i] * side.offset;
        form.weights[i] *= side.slope;
      }
      form.offset += form.weights.dot((*layers_)[k].bias);
      form.weights = (weights(k).transpose() * form.weights).eval();
    }
    form.weights.array() *= counter_->whole().array();
    return form;
  }

  /// Holds the sum of neuron i of layer k. The layers before it have their sides.
  [[nodiscard]] Interval<double> span_of(const Removals& texts, std::size_t k, Index i) const {
    const Form own{weights(k).row(i).transpose(), (*layers_)[k].bias[i]};
    const Form above = above_on_words(k, own);
    const Interval<double> range = texts.range(above.weights);
    if (k == 0) return {range.lower + above.offset, range.upper + above.offset};
    const Form negated = above_on_words(k, {-own.weights, -own.offset});
    const double lower = -(texts.range(negated.weights).upper + negated.offset);
    return {lower, std::max(lower, range.upper + above.offset)};
  }

  [[nodiscard]] static Sides sides_of(const Activation<double>& f, Interval<double> span) {
    if (f.is_smooth()) {
      const Line<double> line = relax(f, span);
      return {{line.slope, line.offset - line.error}, {line.slope, line.offset + line.error}};
    }
    Interval<double> covers;
    const Line<double> piece = piece_at(f, span.upper, covers);
    if (covers.lower <= span.lower) return {piece, piece};
    if (f.kind == ActivationKind::relu) {
      const double chord = span.upper / (span.upper - span.lower);
      return {.below = {chord, 0}, .above = {chord, -chord * span.lower}, .is_hinge = true};
    }
    const double nearest_zero = f(std::clamp(0.0, span.lower, span.upper));
    const auto [least, most] = std::minmax({f(span.lower), f(span.upper), nearest_zero});
    return {{0, least}, {0, most}};
  }

  /// Moves the free slopes by `share` of the way to those that are exact in this text.
  void turn_slopes_towards(const WordStates& text, double share) {
    run(counter_->values(text), [&](std::size_t k, Index i, double sum) {
      Sides& sides = sides_[k][i];
      if (sides.is_hinge) sides.below.slope += share * ((sum > 0 ? 1 : 0) - sides.below.slope);
    });
  }

  const std::vector<Layer<double>>* layers_;
  const TermCounter* counter_;
  Matrix<double> first_weights_;  ///< A column for each term.
  std::vector<std::vector<Sides>> sides_;
  bool has_free_slopes_ = false;
  Index cost_ = 0;  ///< The weights of all layers.
};

}  // namespace explore::detail
