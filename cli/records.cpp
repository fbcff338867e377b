#include "records.hpp"

#include <csv.h>

#include <algorithm>
#include <cerrno>
#include <deque>
#include <system_error>
#include <utility>

namespace explore::cli {

constexpr std::size_t most_record_bytes = std::size_t{4} << 20;
constexpr std::size_t most_lines_above_header = 200;

bool Record::has_no_values() const {
  return std::all_of(fields.begin(), fields.end(), [](const std::string& field) { return field.empty(); });
}

/// libcsv under one separator, fed a line at a time so that records know their lines.
class RecordReader::Parser {
 public:
  explicit Parser(char separator) : open_{.separator = separator} {
    csv_init(&state_, 0);
    csv_set_delim(&state_, separator);
  }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser() { csv_free(&state_); }

  /// `text` ends in a line feed.
  void feed(std::string_view text, std::size_t line) {
    if (broken_at != 0) return;
    // A lone quote is harmless within a line (5" disk). Across lines it would swallow rows, so be strict
    // there.
    csv_set_opts(&state_, CSV_REPALL_NL | (in_quotes() ? CSV_STRICT : 0));
    // libcsv drops the blanks around a field, which it must do to find a quote among them.
    const auto is_never_blank = [](unsigned char) { return 0; };
    csv_set_space_func(&state_, in_quotes() || pads_a_quote(text) ? nullptr : +is_never_blank);
    if (!in_quotes()) {
      open_.line = line;
      open_.begins_with_quote = text.starts_with('"');
    }
    open_bytes_ += text.size();
    if (csv_parse(&state_, text.data(), text.size(), on_field, on_record, this) != text.size() ||
        open_bytes_ > most_record_bytes) {
      broken_at = open_.line;
    }
  }

  void finish() {
    if (in_quotes()) broken_at = open_.line;
  }

  /// The earlier of the two queues' first records.
  Record take() {
    const bool is_empty_first = records.empty() || (!empties.empty() && empties[0].line < records[0].line);
    std::deque<Record>& queue = is_empty_first ? empties : records;
    Record record = std::move(queue.front());
    queue.pop_front();
    return record;
  }

  std::deque<Record> records;
  std::deque<Record> empties;  ///< Those with no values, which the search for a header passes over.
  std::size_t broken_at = 0;   ///< The line of a quote that is never properly closed.

 private:
  [[nodiscard]] bool in_quotes() const { return open_bytes_ > 0; }

  /// Whether blanks stand between a quote and a separator, or an end of the line.
  [[nodiscard]] bool pads_a_quote(std::string_view text) const {
    const std::string_view blanks = open_.separator == '\t' ? " " : " \t";
    const auto ends_a_field = [&](std::size_t at) {
      return at == std::string_view::npos || text[at] == open_.separator || text[at] == '\n';
    };
    for (std::size_t at = text.find('"'); at != std::string_view::npos; at = text.find('"', at + 1)) {
      const std::size_t before = at == 0 ? std::string_view::npos : text.find_last_not_of(blanks, at - 1);
      const std::size_t after = text.find_first_not_of(blanks, at + 1);
      if ((before + 1 != at && ends_a_field(before)) || (after != at + 1 && ends_a_field(after))) return true;
    }
    return false;
  }

  static void on_field(void* text, std::size_t size, void* parser) {
    Record& open = static_cast<Parser*>(parser)->open_;
    const std::string_view written(static_cast<const char*>(text), size);
    const std::string_view field = trimmed(written);
    if (field.size() < size || !open.untrimmed.empty()) {
      if (open.untrimmed.empty()) open.untrimmed = open.fields;
      open.untrimmed.emplace_back(written);
    }
    open.fields.emplace_back(field);
  }

  static void on_record(int /*ending*/, void* parser) {
    Parser& self = *static_cast<Parser*>(parser);
    (self.open_.has_no_values() ? self.empties : self.records).push_back(self.open_);
    self.open_.fields.clear();
    self.open_.untrimmed.clear();
    self.open_bytes_ = 0;
  }

  csv_parser state_{};
  Record open_;
  std::size_t open_bytes_ = 0;
};

RecordReader::RecordReader(std::FILE* file, std::string name) : file_(file), name_(std::move(name)) {
  for (const char separator : {',', ';', '\t', '|', ' '})
    parsers_.push_back(std::make_unique<Parser>(separator));
}

RecordReader::~RecordReader() = default;

/// Gives the parsers the next line. False at the end of the file.
bool RecordReader::advance() {
  if (ended_) return false;
  text_.clear();
  int c = getc_unlocked(file_);
  if (after_carriage_return_ && c == '\n') c = getc_unlocked(file_);
  for (; c != EOF && c != '\n' && c != '\r' && text_.size() < most_record_bytes; c = getc_unlocked(file_)) {
    text_ += static_cast<char>(c);
  }
  after_carriage_return_ = c == '\r';
  if (std::ferror(file_)) fail(name_, " cannot be read: ", std::generic_category().message(errno), ".");
  if (c == EOF && text_.empty()) {
    for (const auto& parser : parsers_) parser->finish();
    ended_ = true;
    return false;
  }
  if (++line_ == 1) {
    check_signature();
    if (text_.starts_with("\xEF\xBB\xBF")) text_.erase(0, 3);
  }
  if (text_.size() >= most_record_bytes) {
    fail(name_, ", line ", line_, " is longer than 4 MB. Give a CSV file with one line for each instance.");
  }
  text_ += '\n';
  for (const auto& parser : parsers_) parser->feed(text_, line_);
  return true;
}

void RecordReader::check_signature() const {
  constexpr std::pair<std::string_view, std::string_view> signatures[] = {
      {"\xFF\xFE", "UTF-16 text"},
      {"\xFE\xFF", "UTF-16 text"},
      {"PK\x03\x04", "an Excel or OpenDocument workbook, or a zip archive"},
      {"\xD0\xCF\x11\xE0", "an Excel workbook"},
      {"\x1F\x8B", "compressed with gzip"},
      {"PAR1\x15", "a Parquet file"}};
  constexpr std::string_view cure = ". Save the table as CSV in UTF-8.";
  for (const auto& [start, kind] : signatures) {
    if (text_.starts_with(start)) fail(name_, " is ", kind, cure);
  }
  if (text_.find('\0') != std::string::npos) fail(name_, " is UTF-16 text or a binary file", cure);
}

std::optional<Record> RecordReader::find_header(const IsHeader& is_header) {
  while (!ended_ && line_ <= most_lines_above_header) {
    advance();
    // Where several separators give a header, the one that gives most columns is right. Spaces are the last
    // resort, since names hold them too.
    const auto columns = [](const Parser& parser) {
      return parser.records[0].separator == ' ' ? 0 : parser.records[0].fields.size();
    };
    std::unique_ptr<Parser>* best = nullptr;
    for (auto& parser : parsers_) {
      const auto& records = parser->records;
      const bool last = ended_ || parser->broken_at != 0;
      if (records.size() < (last ? 1 : 2)) continue;
      if (!is_header(records[0], records.size() > 1 ? &records[1] : nullptr)) {
        parser->records.pop_front();
      } else if (best == nullptr || columns(*parser) > columns(**best)) {
        best = &parser;
      }
    }
    if (best != nullptr) {
      parsers_.front().swap(*best);
      parsers_.resize(1);
      Parser& parser = *parsers_.front();
      std::erase_if(parser.empties, [&](const Record& empty) { return empty.line < parser.records[0].line; });
      return parser.take();
    }
  }
  return std::nullopt;
}

std::optional<Record> RecordReader::next() {
  Parser& parser = *parsers_.front();
  while (parser.records.empty() && parser.empties.empty()) {
    if (parser.broken_at != 0) {
      fail(name_, ", line ", parser.broken_at,
           " opens a quote that is never closed. Close it, and double any quote within a text.");
    }
    if (ended_) return std::nullopt;
    advance();
  }
  return parser.take();
}

Names split_cells(std::string_view text) {
  RecordReader::Parser parser(',');
  // The extra item keeps a list of empty ones from being dropped as an empty row.
  parser.feed(concat(text, ",end\n"), 1);
  parser.finish();
  if (parser.broken_at != 0 || parser.records.size() != 1) {
    fail("the list ", in_quotes(text), " has a line break or an unclosed quote. Write it as a,b,\"c, d\".");
  }
  Record record = parser.take();
  Names items = std::move(record.untrimmed.empty() ? record.fields : record.untrimmed);
  items.pop_back();
  return items;
}

Names split_list(std::string_view text) {
  Names items = split_cells(text);
  for (std::string& item : items) item = std::string(trimmed(item));
  return items;
}

Names names_in(const Names& lists) {
  Names names;
  for (const std::string& list : lists) {
    for (std::string& name : split_list(list)) names.push_back(std::move(name));
  }
  return names;
}

}  // namespace explore::cli
