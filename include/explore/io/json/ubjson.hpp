#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "explore/io/json/document.hpp"

// Universal Binary JSON, which XGBoost saves by default.
namespace explore::detail::json {

/// XGBoost gives the length of the first key as a 64-bit number.
[[nodiscard]] inline bool is_ubjson(std::string_view bytes) {
  return bytes.starts_with(std::string_view("{L\0", 3));
}

/// Follows the parser through a file and keeps nothing. The parser recurses, and a list of a few bytes can
/// declare any number of nulls, so the depth and the count are checked before a document is built.
class UbjsonScreen {
 public:
  /// Each value of a model takes at least a byte.
  explicit UbjsonScreen(Index bytes)
      : values_({std::min(bytes, limits::file_bytes.most / 2), "values in a binary file of this size"}) {}

  bool null() { return counted(); }
  bool boolean(bool /*value*/) { return counted(); }
  bool number_integer(std::int64_t /*value*/) { return counted(); }
  bool number_unsigned(std::uint64_t /*value*/) { return counted(); }
  bool number_float(double /*value*/, const std::string& /*digits*/) { return counted(); }
  bool string(const std::string& /*value*/) { return counted(); }
  bool binary(const nlohmann::json::binary_t& /*value*/) { return counted(); }
  bool key(const std::string& /*name*/) { return counted(); }
  bool start_object(std::size_t /*size*/) { return nested(1); }
  bool end_object() { return nested(-1); }
  bool start_array(std::size_t /*size*/) { return nested(1); }
  bool end_array() { return nested(-1); }

  static bool parse_error(std::size_t position, const std::string& /*token*/,
                          const std::exception& /*error*/) {
    fail("this is XGBoost's binary format, but it is cut off or corrupt at byte ", position,
         ". Copy or save it again.");
  }

 private:
  bool counted() {
    values_.add(1);
    return true;
  }

  bool nested(Index levels) {
    depth_ += levels;
    limits::nesting.check(depth_);
    return counted();
  }

  Tally values_;
  Index depth_ = 0;
};

template <std::floating_point Scalar>
[[nodiscard]] Document<Scalar> parse_ubjson(std::string_view bytes) {
  limits::file_bytes.check(std::ssize(bytes));
  const char* const end = bytes.data() + bytes.size();
  UbjsonScreen screen(std::ssize(bytes));
  nlohmann::json::sax_parse(bytes.data(), end, &screen, nlohmann::json::input_format_t::ubjson);
  return Document<Scalar>::from_ubjson(bytes.data(), end);
}

}  // namespace explore::detail::json
