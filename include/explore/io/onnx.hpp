#pragma once

#include <filesystem>
#include <string_view>

#include "explore/core/compiled.hpp"
#include "explore/io/file.hpp"
#include "explore/io/onnx/evaluate.hpp"
#include "explore/io/onnx/to_model.hpp"
#include "explore/model/any_model.hpp"

namespace explore {

/// Reads an ONNX classifier or regressor, with its preprocessing folded in, so that it takes the user's own
/// columns.
///
/// Weights in other files are read from `folder` and never from outside it. Without one they are refused.
/// @throws Error that names the node, if the model is corrupt, past a limit or cannot be explained rightly.
template <std::floating_point Scalar = double>
[[nodiscard]] AnyModel<Scalar> parse_onnx(std::string_view bytes, const std::filesystem::path& folder = {}) {
  namespace onnx = detail::onnx;
  detail::limits::file_bytes.check(std::ssize(bytes));
  try {
    const onnx::Graph graph = onnx::parse_graph(bytes);
    onnx::Circuit circuit;
    onnx::Evaluation evaluation(graph, folder, circuit);
    AnyModel<Scalar> model = onnx::to_model<Scalar>(circuit, evaluation.run());
    return detail::AnyModelAccess::with_unsaid(std::move(model), evaluation.unsaid());
  } catch (const protozero::exception&) {
    detail::fail("it is cut off or corrupt, or is no ONNX model. Copy or export it again.");
  }
}
EXPLORE_COMPILED_ONCE(parse_onnx);

/// As parse_onnx, from a file and its folder. Every error names the file.
template <std::floating_point Scalar = double>
[[nodiscard]] AnyModel<Scalar> read_onnx(const std::filesystem::path& path) {
  return detail::parse_file(
      path, [&](std::string_view bytes) { return parse_onnx<Scalar>(bytes, detail::folder_of(path)); });
}

}  // namespace explore
