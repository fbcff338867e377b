// A libFuzzer target. Any bytes give a model that can predict, or an explore::Error.
#include "explore/io/onnx.hpp"

#include <cstddef>
#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const auto model = explore::parse_onnx({reinterpret_cast<const char*>(data), size});
    static_cast<void>(model.scores(explore::Vector<double>::Zero(std::ssize(model.features()))));
  } catch (const explore::Error&) {
    return 0;
  }
  return 0;
}
