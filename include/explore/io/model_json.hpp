#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "explore/core/compiled.hpp"
#include "explore/io/file.hpp"
#include "explore/io/json/ensemble.hpp"
#include "explore/io/json/lightgbm.hpp"
#include "explore/io/json/network.hpp"
#include "explore/io/json/xgboost.hpp"
#include "explore/model/any_model.hpp"

namespace explore {

/// Reads our own model file, XGBoost's `save_model` JSON or LightGBM's `dump_model` JSON.
/// @throws Error, with the place in the text, if it is malformed, unsupported or past a limit.
template <std::floating_point Scalar = double>
[[nodiscard]] AnyModel<Scalar> parse_json_model(std::string_view text) {
  namespace json = detail::json;
  const json::Document<Scalar> document = json::parse<Scalar>(text);
  const json::View<detail::Working<Scalar>> root(document);
  if (document.contains("learner")) return json::XgboostReader<Scalar>(root["learner"]).read();
  if (document.contains("tree_info")) return AnyModel<Scalar>(json::LightgbmReader<Scalar>(root).read());
  if (document.contains("layers")) return AnyModel<Scalar>(json::read_network<Scalar>(root));
  if (document.contains("trees")) return AnyModel<Scalar>(json::read_ensemble<Scalar>(root));
  if (document.contains("oblivious_trees")) detail::fail("this is ", json::catboost_advice);
  if (document.contains("version")) json::check_version(root, json::model_file_version);
  detail::fail(
      "this JSON is no model: it has neither \"layers\" or \"trees\" (our format), \"learner\" (XGBoost's "
      "save_model, not its dump_model) nor \"tree_info\" (LightGBM's dump_model). Export it in one of these "
      "ways, or to ONNX.");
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
[[nodiscard]] std::string to_json(const AnyModel<Scalar>& model) {
  return detail::AnyModelAccess::visit(model, [](const auto& held) { return to_json(held); });
}

}  // namespace explore
