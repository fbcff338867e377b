// A libFuzzer target. Any text gives a model that can predict, or an explore::Error, and so does a schema
// that follows it after a form feed. A network that was read is written and read again unchanged.
#include "explore/io/model_json.hpp"

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "explore/io/schema.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const std::size_t end = text.find('\f');
  std::string written;
  try {
    auto model = explore::parse_json_model(text.substr(0, end));
    if (model.network() != nullptr) written = explore::to_json(*model.network());
    if (end != std::string_view::npos)
      explore::apply_schema(explore::parse_schema(text.substr(end + 1)), model);
    static_cast<void>(model.scores(explore::Vector<double>::Zero(std::ssize(model.features()))));
  } catch (const explore::Error&) {
    if (written.empty()) return 0;
  }
  if (!written.empty() && explore::to_json(*explore::parse_json_model(written).network()) != written)
    std::abort();
  return 0;
}
