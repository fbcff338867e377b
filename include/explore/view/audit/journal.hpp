#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <string>
#include <system_error>

#include "explore/present/audit.hpp"
#include "explore/present/audit/columns.hpp"
#include "explore/present/audit/settings.hpp"
#include "explore/present/audit/summary_json.hpp"
#include "explore/present/csv.hpp"

namespace explore::detail {

/// An audit's CSV file, with the journal from which a run that was cut short goes on. The journal has lines
/// of JSON: the inputs, the columns' names, and then each row's cells. Unlike the CSV file it holds every
/// text as it is, and nobody saves it from a spreadsheet.
///
/// Invariant: a row reaches the journal before the CSV file, and each in one write. So whatever ends a run,
/// the journal's whole lines are the first rows of the audit, and the CSV file can be made again from them.
class Journal {
 public:
  /// It writes nothing yet.
  /// @throws Error if it is to resume, and the earlier run had other inputs.
  Journal(std::shared_ptr<const AuditPlan> plan, const AuditOptions& options)
      : plan_(std::move(plan)),
        table_path_(options.output),
        path_(path_for(options.output)),
        inputs_(inputs_of(*plan_, options)) {
    if (!options.resume) return;
    std::error_code fault;
    if (!std::filesystem::exists(path_, fault)) {
      if (!std::filesystem::exists(table_path_, fault)) return;
      refuse("it is missing");
    }
    earlier_.open(path_, std::ios::binary);
    if (!earlier_) refuse(concat("it cannot be read (", std::generic_category().message(errno), ")"));
    const std::optional<Json> inputs = read_line();
    if (inputs) compare_with(*inputs);
    // A run that was stopped within its first line has written no table yet.
    if (!inputs && std::filesystem::file_size(table_path_, fault) > 0 && !fault) refuse("it is damaged");
    const std::optional<Json> names = inputs ? read_line() : std::nullopt;
    for (const Json& name : names.value_or(Json::array())) names_.push_back(text_of(value_of(name)));
  }

  [[nodiscard]] static std::filesystem::path path_for(std::filesystem::path table) {
    return table += ".journal";
  }

  /// The next row of the earlier run. A line that was torn ends them.
  [[nodiscard]] std::optional<AuditRow> next_earlier() {
    const std::optional<Json> cells = names_.empty() ? std::nullopt : read_line();
    if (!cells || !cells->is_array() || cells->size() != names_.size()) return std::nullopt;
    whole_bytes_ = static_cast<std::uintmax_t>(earlier_.tellg());
    try {
      return read_audit_row(plan_, names_, [&](std::size_t c) { return value_of((*cells)[c]); });
    } catch (const Error&) {
      refuse("it is damaged");
    }
  }

  /// Once the earlier rows have been read and found right: drops what follows them, and writes their table.
  void go_on() {
    if (whole_bytes_ == 0) return;
    std::error_code fault;
    std::filesystem::resize_file(path_, whole_bytes_, fault);
    if (fault) refuse(concat("it cannot be written (", fault.message(), ")"));
    open(journal_, path_, std::ios::app);
    open(table_, table_path_, std::ios::trunc);
    NamedValues cells;
    for (const std::string& name : names_) cells.emplace_back(name, Value());
    write_to_table(csv_heading(cells));
    earlier_ = std::ifstream(path_, std::ios::binary);
    for (int heading = 0; heading < 2; ++heading) (void)read_line();
    while (const std::optional<Json> line = read_line()) {
      for (std::size_t c = 0; c < cells.size(); ++c) cells[c].second = value_of((*line)[c]);
      write_to_table(csv_line(cells));
    }
  }

  /// The first row of a new run replaces both files.
  void add(const AuditRow& row) {
    const NamedValues cells = to_columns(row);
    if (!journal_.is_open()) begin(cells);
    Json line = Json::array();
    for (const auto& [name, value] : cells) line.push_back(stored(value));
    write(journal_, path_, line.dump() + '\n');
    write_to_table(csv_line(cells));
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    fail("cannot resume from ", path_.string(), ": ", cause, ". To start again, leave out ",
         plan_->inquiry->names.option("resume"), ".");
  }

 private:
  /// By name. An input's own name does not count, since files may move.
  [[nodiscard]] static Json inputs_of(const AuditPlan& plan, const AuditOptions& options) {
    Json inputs{{"files", Json::object()}};
    for (const AuditSource& source : options.sources) inputs["files"][source.role] = source.sha256;
    for (const auto& [name, value] : SettingsList::of(plan, options)) inputs["settings"][name] = value;
    // For a caller who names no sources. The weights make it depend on the order too.
    double sum = 0;
    Random weights(0);
    for (const double value : plan.study.data().background().reshaped())
      sum += weights.uniform() * (std::isnan(value) ? 1 : std::atan(value));
    inputs["background"] = rounded(sum, 12);
    return Json::parse(inputs.dump(-1, ' ', false, Json::error_handler_t::replace));
  }

  void compare_with(const Json& earlier) const {
    if (!earlier.contains("files") || !earlier.contains("settings") || !earlier.contains("background"))
      refuse("it is no journal of an audit");
    const auto shown = [](const Json& all, const std::string& name) {
      return all.contains(name) ? in_quotes(text_of(value_of(all[name]))) : "not given";
    };
    for (const Json* side : {&inputs_, &earlier}) {
      for (const auto& file : (*side)["files"].items()) {
        if (shown(earlier["files"], file.key()) != shown(inputs_["files"], file.key()))
          refuse(concat("the ", printable(file.key()), " has changed"));
      }
    }
    for (const Json* side : {&inputs_, &earlier}) {
      for (const auto& setting : (*side)["settings"].items()) {
        const std::string& name = setting.key();
        const Json& before = earlier["settings"];
        const Json& now = inputs_["settings"];
        if (!before.contains(name) || !now.contains(name) || before[name] != now[name])
          refuse(concat(printable(name), " was ", shown(before, name), " and is now ", shown(now, name)));
      }
    }
    if (earlier["background"] != inputs_["background"]) refuse("the background has changed");
  }

  /// JSON holds only UTF-8, so any other text is a list of its bytes.
  [[nodiscard]] static Json stored(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    if (text != nullptr && !is_utf8(*text)) return std::vector<unsigned char>(text->begin(), text->end());
    return json_of(value);
  }

  [[nodiscard]] static Value value_of(const Json& cell) {
    if (cell.is_boolean()) return cell.get<bool>();
    if (cell.is_number_integer()) return cell.get<std::int64_t>();
    if (cell.is_number()) return cell.get<double>();
    if (cell.is_string()) return cell.get<std::string>();
    if (!cell.is_array()) return {};
    std::string text;
    for (const Json& byte : cell)
      text += byte.is_number_unsigned() ? static_cast<char>(byte.get<unsigned>()) : '?';
    return text;
  }

  /// Empty unless the line is whole.
  [[nodiscard]] std::optional<Json> read_line() {
    std::string line;
    if (!std::getline(earlier_, line) || earlier_.eof()) return std::nullopt;
    const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
      return depth < 4;
    };
    Json parsed = Json::parse(line, is_shallow, false);
    if (parsed.is_discarded()) return std::nullopt;
    return parsed;
  }

  void begin(const NamedValues& cells) {
    Json names = Json::array();
    for (const auto& [name, value] : cells) names.push_back(stored(name));
    open(journal_, path_, std::ios::trunc);
    open(table_, table_path_, std::ios::trunc);
    write(journal_, path_, concat(inputs_.dump(), "\n", names.dump(), "\n"));
    write_to_table(csv_heading(cells));
  }

  void open(std::ofstream& file, const std::filesystem::path& path, std::ios::openmode mode) const {
    file.open(path, std::ios::binary | mode);
    if (!file) fail_to_write(path, errno);
    // The journal holds the table's personal data, so nobody else may read it who cannot read that.
    std::error_code fault;
    const std::filesystem::file_status table = std::filesystem::status(table_path_, fault);
    if (!fault && path == path_) std::filesystem::permissions(path_, table.permissions(), fault);
  }

  void write(std::ofstream& file, const std::filesystem::path& path, const std::string& text) const {
    if (!(file << text << std::flush)) fail_to_write(path, errno);
  }

  /// Half a line would pass for a row, so it is taken back.
  void write_to_table(const std::string& line) {
    if (table_ << line << std::flush) {
      table_bytes_ += line.size();
      return;
    }
    const int cause = errno;
    table_.close();
    std::error_code fault;
    std::filesystem::resize_file(table_path_, table_bytes_, fault);
    fail_to_write(table_path_, cause);
  }

  [[noreturn]] void fail_to_write(const std::filesystem::path& path, int cause) const {
    fail(path.string(), ": cannot write the file (", std::generic_category().message(cause),
         "). Check the folder and the free space, and then go on with ",
         plan_->inquiry->names.option("resume"), ".");
  }

  std::shared_ptr<const AuditPlan> plan_;
  std::filesystem::path table_path_;
  std::filesystem::path path_;
  Json inputs_;

  std::ifstream earlier_;
  Names names_;                     ///< Of the earlier run's columns.
  std::uintmax_t whole_bytes_ = 0;  ///< Up to the end of the last earlier row that was read.

  std::ofstream journal_;
  std::ofstream table_;
  std::uintmax_t table_bytes_ = 0;
};

}  // namespace explore::detail
