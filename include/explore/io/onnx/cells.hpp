#pragma once

#include <memory>
#include <string>
#include <vector>

#include "explore/io/onnx/columns.hpp"
#include "explore/model/composite/curve.hpp"
#include "explore/model/tree_ensemble.hpp"

// What a value of a graph can be, once it depends on the instance.
namespace explore::detail::onnx {

/// constant + the sum of weight * unit. No unit occurs twice.
struct Affine {
  struct Term {
    Index unit;
    double weight;
  };
  std::vector<Term> terms{};
  double constant = 0;
};

/// An input of the network (depth 0), a neuron one deeper than the deepest unit that it reads, or an output
/// of a Part.
struct Unit {
  Index depth = 0;
  Cell argument{};
  Activation<double> activation{};
  Index column = 0;                     ///< For an input: a feature, or an encoded column.
  double if_missing = missing<double>;  ///< For a feature: the imputed value, in raw units.
  Index part = -1;                      ///< If it is an output of one.
};

/// The support vectors of an SVM whose kernel is RBF or a polynomial.
struct SupportVectors {
  bool is_rbf = true;
  double gamma = 1;
  double offset = 0;
  int degree = 3;
  Numbers vectors{};       ///< One after the other.
  Numbers coefficients{};  ///< For each output, one for each vector.
};

/// A step that no network can take. Its outputs are units that follow each other.
struct Part {
  enum class Kind {
    curve,
    ratio,  ///< a / (a + b), where a negative operand counts as 0.
    softmax,
    normalised,  ///< Each operand over their sum, or equal shares where that is 0.
    votes,       ///< 1 for the highest operand, and 0 for the others.
    pairwise,    ///< Scores for classes that vote in pairs.
    trees,       ///< The scores of a head's forest.
    kernel,
    // These cannot be explained. A graph may still hold them, if they cancel or its decision does not need
    // them.
    log_sum_exp,
    truncated,
    unexplained,
  };
  Kind kind = Kind::curve;
  Cells operands{};
  Index outputs = 1;
  Curve curve{};
  Index head = 0;
  std::shared_ptr<const SupportVectors> support{};
  std::string refusal{};  ///< For those that cannot be explained: where, why and the cure.
  Index first_unit = 0;
};

/// An ensemble of trees whose splits still refer to its own inputs.
struct Forest {
  std::vector<Tree<double>> trees{};
  std::vector<Index> columns{};
  EnsembleOptions<double> options{};
  bool has_missing_rule = false;
  bool is_lightgbm = false;
  bool has_one_score = false;  ///< Its leaves hold (0, z), and its operator gives (-z, z).
};

/// The scores of the classes: affine (a single z stands for (0, z)), or a forest's.
struct Head {
  Index class_count = 0;
  Cells scores{};
  Forest forest{};
  Texts labels{};
  ScoreKind kind = ScoreKind::softmax;
  double scale = 1;          ///< Of the scores, before they give the confidence.
  Cells unnormalised{};      ///< If the scores are shares of some values' sum, those values.
  std::string assumption{};  ///< What the user is told, if this head decides.
};

/// What a tensor holds of a head, with a value for each class.
struct Reading {
  enum class Form { scores, probabilities, logarithms };
  Index head = 0;
  Form form = Form::scores;
  ScoreKind kind = ScoreKind::softmax;
  double scale = 1;

  bool operator==(const Reading&) const = default;
};

/// One class's value in a reading. It is written out only if something else than a reading or the label
/// is computed from it.
struct Share {
  static constexpr Index total = -1;  ///< The position of the sum over all classes.
  Reading of;
  Index position;
};

/// The winning class of a head, written as one of `values`.
struct Label {
  Index head;
  std::vector<Value> values;
};

struct ColumnId {
  Index id;
};

}  // namespace explore::detail::onnx
