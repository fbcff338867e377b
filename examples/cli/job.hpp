#pragma once

#include "answer.hpp"
#include "engines.hpp"
#include "inputs.hpp"

namespace explore::cli {

/// One instance, and what its measures may spend.
struct Case {
  const Row& row;
  Index predicted = 0;
  Budget budget{};
  int threads = 1;
};

/// One run of a command: its options, its inputs and its output.
class Job {
 public:
  using Task = std::function<void(const Case&, Answer&)>;

  Job(const Command& command, const Options& options);

  [[nodiscard]] const Options& options() const { return *options_; }
  [[nodiscard]] const Inputs& inputs() const { return inputs_; }
  /// With the decision rule of --threshold and --argmin.
  [[nodiscard]] const PreparedModel<double>& model() const { return model_; }
  [[nodiscard]] const Features& features() const { return inputs_.features(); }
  [[nodiscard]] const Names& feature_names() const { return feature_names_; }
  [[nodiscard]] const Names& classes() const { return inputs_.classes(); }
  [[nodiscard]] const Engine& engine() const { return engine_; }
  [[nodiscard]] Format format() const;

  /// A point in the user's terms: a category is its text, and a missing value is null.
  [[nodiscard]] Json values(const Point& point, const Row& row) const;
  [[nodiscard]] std::string shown(const Point& point, Index i, const Row& row) const;

  /// Runs `task` on every instance, perhaps on several threads, and prints the answers in order as they
  /// finish. Each answer starts with the keys, or the title, that all commands share.
  void for_each_instance(const Task& task);
  /// All the instances at once, for a command that answers for them together.
  [[nodiscard]] std::vector<Row> take_instances();

 private:
  void introduce(const Case& c, Answer& answer) const;
  [[nodiscard]] std::string title(const Case& c) const;

  const Options* options_;
  bool measures_;
  bool needs_ranges_;
  Inputs inputs_;
  PreparedModel<double> model_;
  Engine engine_;
  Names feature_names_;
  std::string range_sources_;
};

}  // namespace explore::cli
