#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "explore/io/json/ensemble.hpp"
#include "explore/io/json/network.hpp"
#include "explore/model/composite/simplest_model.hpp"

// A model of several parts in our own model file.
namespace explore::detail::json {

/// In the orders of Curve::Kind and KernelMachine::Kind.
inline constexpr std::array<std::string_view, 5> curve_names{"activation", "exp", "square", "steps", "lines"};
inline constexpr std::array<std::string_view, 2> kernel_names{"rbf", "polynomial"};

/// Each entry of a file's "nodes" gives one number or several, and later entries count those numbers from 0.
template <std::floating_point Scalar>
class CompositeReader {
  using Json = View<Working<Scalar>>;

 public:
  using ReadModel = std::function<AnyModel<Scalar>(const Json&)>;

  explicit CompositeReader(ReadModel read_model) : read_model_(std::move(read_model)) {}

  [[nodiscard]] AnyModel<Scalar> read(const Json& root) && {
    check_version(root, model_file_version);
    root.allow_keys({"version", "features", "classes", "link", "nodes", "outputs"});
    head_ = read_head<Scalar>(root);
    const Json list = root["nodes"];
    for (Index n = 0; n < list.size(); ++n) {
      const Nodes made = read_entry_at(list, n);
      numbers_.insert(numbers_.end(), made.begin(), made.end());
      limits::neurons.check(std::ssize(formula_.nodes()));
    }
    const Nodes outputs = classes_in(root["outputs"]);
    return simplest_model(std::move(formula_), outputs, head_.features, head_.classes, head_.link);
  }

 private:
  /// What is done with the scores of all classes takes a node or more for each pair of them.
  static constexpr Limit joined_classes{256, "classes in a model of several parts"};

  [[nodiscard]] Index node(const Json& item) const {
    const auto position = item.template as<Index>();
    if (position < 0 || position >= std::ssize(numbers_))
      item.refuse("is ", position, ", but only ", numbers_.size(),
                  " numbers come before it. Count them from 0.");
    return numbers_[position];
  }

  [[nodiscard]] Nodes nodes(const Json& list) const {
    Nodes found;
    for (Index i = 0; i < list.size(); ++i) found.push_back(node(list.at(i)));
    return found;
  }

  [[nodiscard]] Nodes classes_in(const Json& list) const {
    joined_classes.check(list.size());
    return nodes(list);
  }

  /// A refused key has its place in the message already. Other errors are given it.
  [[nodiscard]] Nodes read_entry_at(const Json& list, Index n) {
    try {
      return read_entry(list.at(n));
    } catch (const Error& error) {
      const std::string place = concat("nodes[", n, "]");
      if (std::string_view(error.what()).starts_with(place)) throw;
      fail(place, ": ", error.what());
    }
  }

  [[nodiscard]] Nodes read_entry(const Json& item) {
    if (item.find("feature")) return {formula_.input(read_input<Scalar>(item))};
    if (item.find("sum")) return {read_sum(item)};
    if (item.find("curve")) return {read_curve(item)};
    if (item.find("model")) return read_member(item);
    if (item.find("kernel")) return read_kernel(item);
    if (const auto own = item.find("ratio")) {
      item.allow_keys({"ratio", "rest", "if_zero"});
      return {formula_.ratio(node(*own), node(item["rest"]), number_or(item, "if_zero", 0.0))};
    }
    if (const auto rank = item.find("rank")) {
      item.allow_keys({"rank", "of"});
      return {formula_.rank(nodes(item["of"]), rank->template as<Index>())};
    }
    if (const auto decisions = item.find("pairwise")) {
      item.allow_keys({"pairwise", "classes"});
      const auto classes = item["classes"].template as<Index>();
      Limit{64, "classes that vote in pairs"}.check(classes);
      return pairwise_scores(formula_, nodes(*decisions), classes);
    }
    item.allow_keys({"softmax", "normalise", "votes"});
    if (const auto scores = item.find("softmax")) return softmax_shares(formula_, classes_in(*scores));
    if (const auto scores = item.find("votes")) return hard_votes(formula_, classes_in(*scores));
    return normalised_shares(formula_, classes_in(item["normalise"]));
  }

  [[nodiscard]] Index read_sum(const Json& item) {
    item.allow_keys({"sum", "weights", "bias"});
    const Nodes operands = nodes(item["sum"]);
    const std::vector<double> weights = item["weights"].template list<double>();
    if (weights.size() != operands.size())
      item["weights"].refuse("has ", weights.size(), " entries for ", operands.size(),
                             " terms. Give one for each.");
    std::vector<SumNode::Term> terms;
    for (std::size_t i = 0; i < weights.size(); ++i) terms.push_back({operands[i], weights[i]});
    return formula_.sum(std::move(terms), number_or(item, "bias", 0.0));
  }

  [[nodiscard]] Index read_curve(const Json& item) {
    Curve curve{.kind = static_cast<Curve::Kind>(choice(item["curve"], curve_names))};
    if (curve.kind == Curve::Kind::activation) {
      item.allow_keys({"curve", "of", "activation", "slope", "lower", "upper"});
      curve.activation = read_activation<double>(item);
    } else if (curve.has_knots()) {
      item.allow_keys({"curve", "of", "knots", "values"});
      curve.knots = item["knots"].template list<double>();
      curve.values = item["values"].template list<double>();
    } else {
      item.allow_keys({"curve", "of"});
    }
    return formula_.curve(node(item["of"]), std::move(curve));
  }

  [[nodiscard]] Nodes read_member(const Json& item) {
    item.allow_keys({"model", "gives"});
    const AnyModel<Scalar> model = read_model_(item["model"]);
    check_size(head_.features, std::ssize(model.features()), "its list of features");
    joined_classes.check(std::ssize(model.classes()));
    for (Index i = 0; i < std::ssize(head_.features); ++i) {
      const Feature<Scalar>& own = model.features()[i];
      const Feature<Scalar>& outer = head_.features[i];
      const bool is_refused = (outer.accepts_missing && !own.accepts_missing) ||
                              (outer.accepts_unknown && !own.accepts_unknown && !own.categories.empty());
      if (is_refused || own.codes != outer.codes || own.categories != outer.categories) {
        fail("it reads ", mention(head_.features, i),
             " otherwise than the whole model does. Give both the same ",
             "categories, and let the whole accept only what each member does.");
      }
    }
    constexpr std::array<std::string_view, 2> forms{"scores", "confidence"};
    const Member member = add_member(formula_, model);
    return choice(item["gives"], forms) == 0 ? member.scores : confidence_of(formula_, member);
  }

  [[nodiscard]] Nodes read_kernel(const Json& item) {
    item.allow_keys({"kernel", "of", "gamma", "offset", "degree", "vectors", "coefficients"});
    const auto degree = item.find("degree");
    return formula_.kernel(
        nodes(item["of"]),
        {.kind = static_cast<KernelMachine<>::Kind>(choice(item["kernel"], kernel_names)),
         .gamma = item["gamma"].template as<double>(),
         .offset = number_or(item, "offset", 0.0),
         .degree = degree ? static_cast<int>(std::clamp<Index>(degree->template as<Index>(), -1, 1000)) : 3,
         .vectors = read_matrix<double>(item["vectors"], weights_),
         .coefficients = read_matrix<double>(item["coefficients"], weights_)});
  }

  ReadModel read_model_;
  ModelHead<Scalar> head_;
  Formula<Scalar> formula_;
  Nodes numbers_;  ///< The node of each number that the file has given.
  Tally weights_{limits::weights};
};

[[nodiscard]] inline std::string write_nodes(const Nodes& nodes) {
  return list_of(nodes, [](Index node) { return concat(node); });
}

[[nodiscard]] inline std::string write_sum(const SumNode& sum) {
  const auto node = [](const SumNode::Term& term) { return concat(term.node); };
  const auto weight = [](const SumNode::Term& term) { return literal(term.weight); };
  return concat("{\"sum\": ", list_of(sum.terms, node), ", \"weights\": ", list_of(sum.terms, weight),
                ", \"bias\": ", literal(sum.constant), "}");
}

[[nodiscard]] inline std::string write_curve(const CurveNode& node) {
  const Curve& curve = node.curve;
  std::string text = concat(R"({"curve": ")", curve_names.at(static_cast<std::size_t>(curve.kind)),
                            R"(", "of": )", node.argument);
  if (curve.kind == Curve::Kind::activation) text += concat(", ", activation_keys(curve.activation));
  if (curve.has_knots())
    text += concat(", \"knots\": ", list_of(curve.knots), ", \"values\": ", list_of(curve.values));
  return text + "}";
}

template <class Machine>
[[nodiscard]] std::string write_kernel(const Machine& machine) {
  const auto& kernel = *machine.kernel;
  const auto row = [](const auto& numbers) { return list_of(numbers); };
  return concat(R"({"kernel": ")", kernel_names.at(static_cast<std::size_t>(kernel.kind)), R"(", "of": )",
                write_nodes(machine.inputs), ", \"gamma\": ", literal(kernel.gamma),
                ", \"offset\": ", literal(kernel.offset), ", \"degree\": ", kernel.degree,
                ",\n     \"vectors\": ", list_of(kernel.vectors.rowwise(), row, "       "),
                ",\n     \"coefficients\": ", list_of(kernel.coefficients.rowwise(), row, "       "), "}");
}

/// Empty for a node that the entry before it has given.
template <std::floating_point Scalar>
[[nodiscard]] std::string write_node(const Formula<Scalar>& formula, Index n) {
  if (const auto* input = formula.template get<EncodedInput<Scalar>>(n)) return write_input(*input);
  if (const auto* sum = formula.template get<SumNode>(n)) return write_sum(*sum);
  if (const auto* bent = formula.template get<CurveNode>(n)) return write_curve(*bent);
  if (const auto* share = formula.template get<RatioNode>(n))
    return concat("{\"ratio\": ", share->own, ", \"rest\": ", share->rest,
                  ", \"if_zero\": ", literal(share->if_zero), "}");
  if (const auto* ranked = formula.template get<RankNode>(n))
    return concat("{\"rank\": ", ranked->rank, ", \"of\": ", write_nodes(ranked->operands), "}");
  if (const auto* output = formula.template get<KernelNode>(n))
    return output->output > 0 ? "" : write_kernel(formula.machines()[output->machine]);
  const TreesNode& score = *formula.template get<TreesNode>(n);
  if (score.score > 0) return "";
  return concat(R"({"gives": "scores", "model": )", write_ensemble(formula.ensembles()[score.ensemble]), "}");
}

template <std::floating_point Scalar>
[[nodiscard]] std::string write_composite(const Composite<Scalar>& model) {
  std::vector<std::string> entries;
  for (Index n = 0; n < std::ssize(model.formula().nodes()); ++n)
    entries.push_back(write_node(model.formula(), n));
  std::erase(entries, "");
  return concat(write_head<Scalar>({model.features(), model.classes(), model.score_kind()}, 3),
                ",\n  \"nodes\": ",
                list_of(
                    entries, [](const std::string& entry) { return entry; }, "    "),
                ",\n  \"outputs\": ", write_nodes(model.outputs()), "\n}\n");
}

}  // namespace explore::detail::json
