#pragma once

#include <optional>
#include <span>

#include "explore/study/request.hpp"
#include "text.hpp"

namespace explore::cli {

/// The command line as typed. Lists stay text until the model's names are known, and are empty if not given.
struct Options {
  std::string model;

  std::string data;
  std::string rows;
  std::optional<std::string> instance;
  std::string background;
  std::string background_rows;
  std::string schema;
  std::string label;
  std::string classes;
  std::string columns;
  std::string decimal;
  bool no_header = false;
  Names missing;
  std::string id;
  std::string check_against;
  Names integer;
  Names continuous;
  Names one_hot;
  std::string box;
  std::optional<double> threshold;
  bool argmin = false;
  std::string cuts;
  bool regressor = false;
  std::string image;

  std::string radius;
  std::string relative;
  std::string gaussian;
  std::optional<double> ball;
  Names histograms;
  std::string switches;
  Names features;
  std::optional<double> tolerance;

  std::string norm = "l2";
  std::string units = "range";
  std::string weights;
  std::string target;
  Names fix;
  Names only_up;
  Names only_down;
  Names within;
  Names levels;
  std::string step;
  Names require;
  std::optional<int> max_changes;

  double least_confidence = 0;
  std::optional<double> near_background;
  bool or_more = false;
  std::string margin;
  bool trade_off = false;
  std::optional<double> precision;
  bool for_data = false;
  std::optional<int> conditions;
  std::string output = "confidence";
  std::string of_class;
  std::optional<int> samples;
  std::uint64_t seed = 0;
  std::string methods;

  bool polytopes = false;
  bool by_class = false;
  std::optional<int> count;
  std::string write_schema;
  std::string write_model;

  Names ignores;
  std::string increasing;
  std::string decreasing;
  std::string same_as;
  std::string always;
  bool strict = false;

  Names group;
  std::string favourable;
  int reasons = 4;
  std::string output_file;
  bool resume = false;

  std::string svg;
  std::string report;
  std::string plot;
  std::string note;
  bool show_regions = false;
  std::string view = "slice";
  Names along;
  std::optional<int> views;
  int port = 0;

  bool json = false;
  bool csv = false;
  std::string engine = "auto";
  int threads = 0;
  std::optional<double> time_limit;
  bool work = false;
};

/// What a command uses, as bits. Its help shows the options for these, and the others draw a warning.
namespace uses {
constexpr unsigned instances = 1U << 0;
constexpr unsigned ranges = 1U << 1;      ///< And the engines, with their limits.
constexpr unsigned background = 1U << 2;  ///< Its rows, and not only their ranges.
constexpr unsigned features = 1U << 3;
constexpr unsigned units = 1U << 4;
constexpr unsigned box = 1U << 5 | features;
constexpr unsigned density = 1U << 6 | box;
constexpr unsigned domain = 1U << 9;  ///< --within and --levels.
constexpr unsigned distance = 1U << 7 | units | features | domain;
constexpr unsigned no_ranges = 1U << 8;  ///< With `ranges`: the limits alone.
constexpr unsigned measure = instances | ranges;
}  // namespace uses

struct Command {
  std::string_view name;
  std::string_view summary;
  unsigned uses = 0;
  std::optional<Question> question;  ///< Empty unless it answers row by row.
  std::string_view example;          ///< What follows `explore NAME` in the help.
};

[[nodiscard]] std::span<const Command> commands();

/// Fills `options` and returns the command, or prints the help or the version and returns null.
[[nodiscard]] const Command* parse_arguments(int argc, const char* const* argv, Options& options);

/// Returns the exit status.
[[nodiscard]] int run(const Command& command, const Options& options);

}  // namespace explore::cli
