#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <memory>
#include <string>
#include <vector>

#include "explore/core/types.hpp"

// Texts, arrays and dictionaries. The Python layer has checked their shapes, and the library checks their
// meaning.
namespace explore::python {

namespace nb = nanobind;

using Names = std::vector<std::string>;
using Array = nb::ndarray<nb::numpy, double>;

/// A message may quote bytes of a file that are not UTF-8.
[[nodiscard]] inline nb::str text_object(std::string_view text) {
  PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(decoded);
}

[[nodiscard]] inline nb::list text_objects(const Names& texts) {
  nb::list list;
  for (const std::string& text : texts) list.append(text_object(text));
  return list;
}

/// A NumPy array that owns the matrix.
[[nodiscard]] inline Array array_of(Matrix<double> matrix) {
  auto held = std::make_unique<Matrix<double>>(std::move(matrix));
  const nb::capsule owner(held.get(), [](void* gone) noexcept { delete static_cast<Matrix<double>*>(gone); });
  Matrix<double>& values = *held.release();
  return {values.data(),
          {static_cast<std::size_t>(values.rows()), static_cast<std::size_t>(values.cols())},
          owner,
          {1, values.rows()}};
}

[[nodiscard]] inline Matrix<double> matrix_of(nb::handle object) {
  const auto array = nb::cast<nb::ndarray<const double, nb::ndim<2>, nb::f_contig, nb::device::cpu>>(object);
  return Eigen::Map<const Matrix<double>>(array.data(), static_cast<Index>(array.shape(0)),
                                          static_cast<Index>(array.shape(1)));
}

/// The value of a key, or `otherwise` where the dictionary lacks it.
template <class Held>
[[nodiscard]] Held value_or(const nb::dict& given, const char* key, Held otherwise = {}) {
  return given.contains(key) ? nb::cast<Held>(given[key]) : otherwise;
}

/// The field keeps its default where the dictionary lacks the key.
template <class Held>
void read(const nb::dict& given, const char* key, Held& field) {
  field = value_or(given, key, field);
}

}  // namespace explore::python
