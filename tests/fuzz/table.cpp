// The first byte picks the model and the options, and the rest is the file.

#include <cstdlib>

#include "csv_table.hpp"
#include "explore/core/utf8.hpp"

namespace {

using namespace explore;

struct TableOptions {
  std::vector<Feature<double>> features;
  std::vector<std::string> columns{};
  std::string label{};
  char decimal_mark = 0;
};

TableOptions options_for(std::uint8_t choice) {
  TableOptions options{std::vector<Feature<double>>(1 + (choice & 1) * 2)};
  if ((choice & 2) != 0) {
    options.features.back().kind = FeatureKind::category;
    options.features.back().categories = {"x", "1", "\u00C9"};
    options.features.back().accepts_unknown = (choice & 4) != 0;
  }
  options.features.front().accepts_missing = (choice & 8) != 0;
  if ((choice & 16) != 0) {
    options.columns = {"a", "b", "c"};
    options.columns.resize(options.features.size());
  }
  if ((choice & 32) != 0) options.label = "y";
  if ((choice & 64) != 0) options.decimal_mark = (choice & 128) != 0 ? ',' : '.';
  return options;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  const TableOptions options = options_for(data[0]);
  std::FILE* file = fmemopen(const_cast<std::uint8_t*>(data + 1), size - 1, "r");
  try {
    cli::CsvTable source(file, "table", {.decimal_mark = options.decimal_mark});
    RowReader table(source, options.features, {"no", "yes"},
                    {options.features.size(), options.columns, options.label});
    for (const std::string& name : table.input_names()) {
      if (options.columns.empty() && !detail::is_utf8(name)) std::abort();
    }
    while (const std::optional<Row> row = table.next()) {
      try {
        detail::check_instance(options.features, row->x);
      } catch (const Error&) {
        std::abort();  // The reader let through what the library refuses.
      }
    }
  } catch (const Error& error) {
    const std::string_view message = error.what();
    if (!message.starts_with("table") || cli::printable(message) != message) std::abort();
  }
  std::fclose(file);
  return 0;
}
