#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <utility>

#include "explore/io/onnx/tensor.hpp"

// Decodes a TensorProto, whose values lie in a typed field, in raw bytes or in a file beside the model.
namespace explore::detail::onnx {

inline void check_type(Type type) {
  constexpr std::array known{Type::float32, Type::uint8, Type::int8,    Type::int32,
                             Type::int64,   Type::text,  Type::boolean, Type::float64};
  if (std::find(known.begin(), known.end(), type) == known.end()) {
    fail("the element type ", static_cast<int>(type),
         " is not supported. Export the model in float32 or float64.");
  }
}

[[nodiscard]] inline Index width_of(Type type) {
  if (type == Type::float64 || type == Type::int64) return 8;
  return type == Type::float32 || type == Type::int32 ? 4 : 1;
}

template <class Number>
[[nodiscard]] Numbers from_little_endian(std::string_view bytes) {
  Numbers numbers(bytes.size() / sizeof(Number));
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    std::array<char, sizeof(Number)> word{};
    bytes.copy(word.data(), word.size(), i * word.size());
    if constexpr (std::endian::native == std::endian::big) std::reverse(word.begin(), word.end());
    numbers[i] = static_cast<double>(std::bit_cast<Number>(word));
  }
  return numbers;
}

[[nodiscard]] inline Numbers decode_raw(std::string_view bytes, Type type) {
  if (type == Type::float32) return from_little_endian<float>(bytes);
  if (type == Type::float64) return from_little_endian<double>(bytes);
  if (type == Type::int64) return from_little_endian<std::int64_t>(bytes);
  if (type == Type::int32) return from_little_endian<std::int32_t>(bytes);
  return type == Type::int8 ? from_little_endian<std::int8_t>(bytes)
                            : from_little_endian<std::uint8_t>(bytes);
}

/// The file that `location` names, which must lie in `folder` once links are followed.
[[nodiscard]] inline std::filesystem::path file_beside(const std::filesystem::path& folder,
                                                       std::string_view location) {
  namespace fs = std::filesystem;
  const std::string subject = concat("its values are in the file \"", location, "\"");
  if (folder.empty()) fail(subject, ", but no folder was given. Pass the model's folder.");
  const auto leaves = [](const fs::path& path) {
    return path.empty() || path.has_root_path() || *path.begin() == "..";
  };
  std::error_code fault;
  const fs::path home = fs::canonical(folder, fault);
  if (!leaves(fs::path(location).lexically_normal())) {
    fs::path file = fs::canonical(home / location, fault);
    if (fault || !fs::is_regular_file(file, fault))
      fail(subject, ", which is not there. Copy it beside the model.");
    if (!leaves(file.lexically_relative(home))) return file;
  }
  fail(subject, ", which lies outside the model's folder. Save the model with its weights beside it.");
}

[[nodiscard]] inline std::string read_external(std::map<std::string_view, std::string_view> keys, Index size,
                                               const std::filesystem::path& folder) {
  const auto number = [&](std::string_view key, Index value) {
    const std::string_view text = keys[key];
    const char* end = text.data() + text.size();
    if (text.empty()) return value;
    const auto parsed = std::from_chars(text.data(), end, value);
    return parsed.ec == std::errc{} && parsed.ptr == end ? value : -1;
  };
  std::ifstream file(file_beside(folder, keys["location"]), std::ios::binary);
  std::string bytes(size, '\0');
  const Index offset = number("offset", 0);
  if (offset < 0 || number("length", size) != size || !file.seekg(offset).read(bytes.data(), size)) {
    fail("the file \"", keys["location"], "\" does not hold its ", size,
         " bytes. Copy it again, with the model.");
  }
  return bytes;
}

[[nodiscard]] inline Tensor decode_tensor(std::string_view bytes, const std::filesystem::path& folder,
                                          Tally& memory) {
  Tensor tensor{{}, static_cast<Type>(integer_of(bytes, 2)), {}};
  check_type(tensor.type);
  Numbers sizes;
  Numbers numbers;
  Texts texts;
  std::string_view raw;
  std::map<std::string_view, std::string_view> external;
  Message message(bytes);
  while (const std::uint32_t field = message.next()) {
    if (field == 1) message.append_to<std::int64_t>(sizes);
    if (field == 4) message.append_to<float>(numbers);
    if (field == 5 || field == 7) message.append_to<std::int64_t>(numbers);
    if (field == 10) message.append_to<double>(numbers);
    if (field == 9) raw = message.bytes();
    if (field == 6) memory.add(std::ssize(texts.emplace_back(message.bytes())) + Index{sizeof(std::string)});
    if (field == 13) {
      const std::string_view entry = message.bytes();
      external[field_of(entry, 1)] = field_of(entry, 2);
    }
  }
  tensor.shape = to_indices(sizes);
  const Index size = size_of(tensor.shape);
  const Index byte_count = size * width_of(tensor.type);
  memory.add(size, sizeof(double));
  if (integer_of(bytes, 14) == 1) {
    numbers = decode_raw(read_external(std::move(external), byte_count, folder), tensor.type);
  } else if (std::ssize(raw) == byte_count) {
    numbers = decode_raw(raw, tensor.type);
  }
  if ((tensor.type == Type::text ? std::ssize(texts) : std::ssize(numbers)) != size) {
    fail("its values do not fill its shape ", describe(tensor.shape), ". Export the model again.");
  }
  if (tensor.type == Type::text) {
    tensor.values = std::move(texts);
  } else {
    tensor.values = std::move(numbers);
  }
  return tensor;
}

}  // namespace explore::detail::onnx
