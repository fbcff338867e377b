#pragma once

#include <array>
#include <filesystem>
#include <string_view>

#include "explore/io/model_json.hpp"
#include "explore/io/onnx.hpp"

namespace explore {
namespace detail {

/// A file that people bring in place of an export, known by its first bytes.
struct ForeignFormat {
  std::string_view start;
  std::string_view advice;
};

inline constexpr std::string_view compressed_advice =
    "a compressed file. Unpack it; if joblib wrote it, load it in Python and export it with "
    "skl2onnx.to_onnx.";

inline constexpr std::array<ForeignFormat, 13> foreign_formats{{
    {"\x80",
     "a Python pickle. Load it in Python and export it: skl2onnx.to_onnx for scikit-learn, torch.onnx.export "
     "for PyTorch, or save_model for XGBoost, LightGBM and CatBoost."},
    {"PK\x03\x04",
     "a zip archive, such as a PyTorch .pt or a .keras file. Load the model and export it with "
     "torch.onnx.export, "
     "or in Keras run it on a row and then call model.export(\"model.onnx\", format=\"onnx\")."},
    {"\x89HDF",
     "an HDF5 file. Load it in Keras, run it on a row, and call model.export(\"model.onnx\", "
     "format=\"onnx\")."},
    {"binf", "XGBoost's old binary format. Load it in XGBoost and call save_model(\"model.json\")."},
    {"CBM1",
     "CatBoost's binary format. Load it in CatBoost and call save_model(\"model.json\", format=\"json\"), "
     "with "
     "pool=Pool(X, y, cat_features=...) if it has categories."},
    {"\x1f\x8b", compressed_advice},
    {"BZh", compressed_advice},
    {"\xfd\x37zXZ", compressed_advice},
    {"\x78\x01", compressed_advice},
    {"\x78\x5e", compressed_advice},
    {"\x78\x9c", compressed_advice},
    {"\x78\xda", compressed_advice},
    {"version https://git-lfs", "a Git LFS pointer. Fetch the model with git lfs pull."},
}};

}  // namespace detail

/// Reads any supported model, whatever the file is called: ONNX, our own JSON, or XGBoost's, LightGBM's or
/// CatBoost's files.
/// @throws Error that names the file, the place in it, the cause and the cure.
template <std::floating_point Scalar = double>
[[nodiscard]] AnyModel<Scalar> read_model(const std::filesystem::path& path) {
  return detail::parse_file(path, [&](std::string_view bytes) {
    for (const detail::ForeignFormat& format : detail::foreign_formats) {
      if (bytes.starts_with(format.start)) detail::fail("this is ", format.advice);
    }
    // ONNX starts with the tag of its version field. JSON may start with a byte-order mark.
    if (bytes.front() == '\x08') return parse_onnx<Scalar>(bytes, detail::folder_of(path));
    if (bytes.find_first_of("{[ \t\r\n\xEF\xFE\xFF") == 0 || path.extension() == ".json" ||
        detail::json::is_lightgbm_text(bytes))
      return parse_json_model<Scalar>(bytes);
    detail::fail(
        "this is neither ONNX nor JSON, nor a file of XGBoost or LightGBM. Give one of those; docs/models.md "
        "has the export lines.");
  });
}

}  // namespace explore
