#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "explore/core/compiled.hpp"
#include "explore/io/file.hpp"
#include "explore/io/json/catboost.hpp"
#include "explore/io/json/composite.hpp"
#include "explore/io/json/ensemble.hpp"
#include "explore/io/json/lightgbm.hpp"
#include "explore/io/json/lightgbm_text.hpp"
#include "explore/io/json/network.hpp"
#include "explore/io/json/sparse_network.hpp"
#include "explore/io/json/ubjson.hpp"
#include "explore/io/json/xgboost.hpp"
#include "explore/model/any_model.hpp"

namespace explore {
namespace detail::json {

/// A model in our own format, which may be a member of others.
template <std::floating_point Scalar>
[[nodiscard]] AnyModel<Scalar> read_own_model(const View<Working<Scalar>>& root, Index depth = 0) {
  Limit{16, "models within models"}.check(depth);
  if (root.find("nodes")) {
    const auto read_member = [depth](const View<Working<Scalar>>& item) {
      return read_own_model<Scalar>(item, depth + 1);
    };
    return CompositeReader<Scalar>(read_member).read(root);
  }
  if (root.find("trees")) return AnyModel<Scalar>(read_ensemble<Scalar>(root));
  if (root.find("sparse_layers")) return AnyModel<Scalar>(read_sparse_network<Scalar>(root));
  Network<Scalar> network = read_network<Scalar>(root);
  const bool may_be_value =
      network.layers().back().bias.size() == 1 && !root.find("classes") && !root.find("link");
  return AnyModelAccess::with_unsaid(AnyModel<Scalar>(std::move(network)),
                                     {.may_be_value = may_be_value, .logit_is_the_rule = true});
}

/// JSON, or a file that holds the same in another form.
template <std::floating_point Scalar>
[[nodiscard]] Document<Scalar> model_document(std::string_view bytes) {
  if (is_ubjson(bytes)) return parse_ubjson<Scalar>(bytes);
  if (is_lightgbm_text(bytes)) return LightgbmText<Scalar>(bytes).document();
  return parse<Scalar>(bytes);
}

}  // namespace detail::json

/// Reads our own model file, XGBoost's JSON or UBJSON, LightGBM's `dump_model` JSON or its text file, or
/// CatBoost's JSON.
/// @throws Error, with the place in the text, if it is malformed, unsupported or past a limit.
template <std::floating_point Scalar = double>
[[nodiscard]] AnyModel<Scalar> parse_json_model(std::string_view text) {
  namespace json = detail::json;
  const json::Document<Scalar> document = json::model_document<Scalar>(text);
  const json::View<detail::Working<Scalar>> root(document);
  if (document.contains("learner")) return json::XgboostReader<Scalar>(root["learner"]).read();
  if (document.contains("tree_info")) return json::LightgbmReader<Scalar>(root).read();
  if (document.contains("features_info")) return json::CatboostReader<Scalar>(root).read();
  if (document.contains("layers") || document.contains("sparse_layers") || document.contains("trees") ||
      document.contains("nodes"))
    return json::read_own_model<Scalar>(root);
  if (document.contains("version")) json::check_version(root, json::model_file_version);
  detail::fail(
      "this JSON is no model: it has neither \"layers\" or \"trees\" (our format), \"learner\" (XGBoost's "
      "save_model, not its dump_model), \"tree_info\" (LightGBM's dump_model) nor \"features_info\" "
      "(CatBoost). "
      "Export it in one of these ways, or to ONNX.");
}
EXPLORE_COMPILED_ONCE(parse_json_model);

/// As parse_json_model, from a file. Every error names the file.
template <std::floating_point Scalar = double>
[[nodiscard]] AnyModel<Scalar> read_json_model(const std::filesystem::path& path) {
  return detail::parse_file(path, parse_json_model<Scalar>);
}

/// Our own model file. parse_json_model reads every number back exactly.
template <std::floating_point Scalar>
[[nodiscard]] std::string to_json(const Network<Scalar>& network) {
  return detail::json::write_network(network);
}

template <std::floating_point Scalar>
[[nodiscard]] std::string to_json(const TreeEnsemble<Scalar>& ensemble) {
  return detail::json::write_ensemble(ensemble);
}

template <std::floating_point Scalar>
[[nodiscard]] std::string to_json(const detail::Composite<Scalar>& composite) {
  return detail::json::write_composite(composite);
}

template <std::floating_point Scalar>
[[nodiscard]] std::string to_json(const detail::SparseNetwork<Scalar>& network) {
  return detail::json::write_sparse_network(network);
}

template <std::floating_point Scalar>
[[nodiscard]] std::string to_json(const AnyModel<Scalar>& model) {
  return detail::AnyModelAccess::visit(model, [](const auto& held) { return to_json(held); });
}

}  // namespace explore
