#include "job.hpp"

#include <unistd.h>

#include <set>

#include "explore/core/parallel.hpp"
#include "lists.hpp"
#include "ordered_output.hpp"

namespace explore::cli {
namespace {

/// Hands out the instances with their turns, to any thread.
class Turns {
 public:
  /// With `look_ahead`, it reads until it knows whether there are several instances.
  Turns(Inputs& inputs, OrderedOutput& output, bool look_ahead) : inputs_(&inputs), output_(&output) {
    while (look_ahead && ahead_.size() < 2 && read()) continue;
  }

  [[nodiscard]] bool at_most_one() const { return ended_ && read_ < 2; }

  std::optional<std::pair<std::size_t, Row>> take() {
    const std::scoped_lock lock(mutex_);
    if (!output_->wants(taken_) || (ahead_.empty() && !read())) return std::nullopt;
    Row row = std::move(ahead_.front());
    ahead_.pop_front();
    return std::pair(taken_++, std::move(row));
  }

 private:
  bool read() {
    std::optional<Row> row;
    try {
      if (!ended_) row = inputs_->next();
    } catch (...) {
      output_->deliver_failure(read_);
    }
    ended_ = !row;
    if (ended_) return false;
    ++read_;
    ahead_.push_back(std::move(*row));
    return true;
  }

  Inputs* inputs_;
  OrderedOutput* output_;
  std::mutex mutex_;
  std::deque<Row> ahead_;
  std::size_t read_ = 0;
  std::size_t taken_ = 0;
  bool ended_ = false;
};

/// Warns once for each feature.
void warn_of_new_categories(const Row& row, const Job& job, std::set<Index>& warned) {
  for (const auto& [i, text] : row.new_categories) {
    if (!warned.insert(i).second) continue;
    warn(concat(job.inputs().place(row), in_quotes(text), " is not among the categories of ",
                job.feature_names()[i], " (", listed(job.features()[i].categories),
                "). The model's rule for new categories applies."));
  }
}

}  // namespace

void run(const Command& command, const Options& options) {
  Job job(command, options);
  command.run(job);
}

Job::Job(const Command& command, const Options& options)
    : options_(&options),
      measures_((command.uses & uses::ranges) != 0),
      needs_ranges_(measures_ && (command.uses & uses::no_ranges) == 0),
      inputs_(options, command.uses),
      model_(prepare(inputs_.model(), {options.threshold, options.argmin})),
      engine_(engine_named(options.engine)),
      feature_names_(names_of(features())) {
  for (const RangeSource source : std::set(inputs_.range_sources().begin(), inputs_.range_sources().end())) {
    if (source != RangeSource::none)
      range_sources_ += concat(range_sources_.empty() ? "" : "+", to_string(source));
  }
}

Format Job::format() const {
  return options_->json ? Format::json : options_->csv ? Format::csv : Format::text;
}

Json Job::values(const Point& point, const Row& row) const {
  Json list = list_of(point);
  for (Index i = 0; i < point.size(); ++i) {
    if (std::isnan(point[i])) {
      list[i] = nullptr;
    } else if (features()[i].kind == FeatureKind::category) {
      list[i] = shown(point, i, row);
    }
  }
  return list;
}

std::string Job::shown(const Point& point, Index i, const Row& row) const {
  const Feature<double>& feature = features()[i];
  if (std::isnan(point[i])) return "missing";
  if (feature.kind != FeatureKind::category) {
    if (point[i] == row.x[i]) return rounded(point[i], 10);
    // Enough digits to show three of the change.
    const double lost = std::log10(std::abs(point[i] / (point[i] - row.x[i])));
    return rounded(point[i], static_cast<int>(std::fmin(std::fmax(std::ceil(lost) + 3, 4), 15)));
  }
  const std::size_t k = detail::category_of(feature, point[i]);
  return k < feature.categories.size() ? feature.categories[k] : row.new_categories.at(i);
}

std::string Job::title(const Case& c) const {
  std::string text = concat(c.row.number ? concat("Row ", *c.row.number) : "The instance", " is predicted ",
                            classes()[c.predicted], ", with a model confidence of ",
                            percent(model_.confidence(c.row.x)[c.predicted]), ".");
  if (c.row.true_class) {
    text += *c.row.true_class == c.predicted
                ? " That is its true class."
                : concat(" Its true class is ", classes()[*c.row.true_class], ".");
  }
  return concat("\n", paragraph(text, 0));
}

void Job::introduce(const Case& c, Answer& answer) const {
  const Row& row = c.row;
  if (format() == Format::text) {
    if (!measures_) return;
    if (needs_ranges_) answer.heading = paragraph(inputs_.describe_ranges(), 0);
    if (options_->threshold) {
      answer.heading +=
          paragraph(concat("The model predicts ", classes()[1], " where its confidence in that is above ",
                           percent(*options_->threshold), "."),
                    0);
    }
    answer.text = title(c);
    return;
  }
  if (row.number) answer.add("row", *row.number);
  Json instance = values(row.x, row);
  for (std::size_t i = 0; i < feature_names_.size(); ++i)
    answer.add_column("instance:" + feature_names_[i], instance[i]);
  answer.add_key("instance", std::move(instance));
  answer.add("class", c.predicted);
  answer.add("label", classes()[c.predicted]);
  if (inputs_.has_labels()) {
    answer.add("true_class", row.true_class ? Json(*row.true_class) : Json());
    answer.add("true_label", row.true_class ? Json(classes()[*row.true_class]) : Json());
  }
  if (needs_ranges_) answer.add("ranges_from", range_sources_);
}

std::vector<Row> Job::take_instances() {
  std::vector<Row> rows;
  std::set<Index> warned;
  while (std::optional<Row> row = inputs_.next()) {
    warn_of_new_categories(*row, *this, warned);
    rows.push_back(std::move(*row));
  }
  return rows;
}

void Job::for_each_instance(const Task& task) {
  // A prediction takes less time than a write or a hand-over between threads.
  OrderedOutput output(measures_ || inputs_.may_wait());
  Turns turns(inputs_, output, !inputs_.may_wait());
  const bool alone = turns.at_most_one();
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  std::set<Index> warned;

  const auto answer_for = [&](std::size_t turn, const Row& row) {
    Case c{row, predict(model_, row.x), {options_->time_limit}, alone ? options_->threads : 1};
    c.budget.cancelled = [&output, turn] { return !output.wants(turn); };
    if (on_terminal) c.budget.on_progress = [&](const Progress& progress) { output.show(row, progress); };
    Answer answer(format());
    introduce(c, answer);
    task(c, answer);
    answer.close();
    if (!row.new_categories.empty()) {
      answer.when_printed = [this, &warned, row, then = std::move(answer.when_printed)] {
        warn_of_new_categories(row, *this, warned);
        if (then) then();
      };
    }
    return answer;
  };
  const auto work = [&](std::size_t /*worker*/) {
    while (const auto next = turns.take()) {
      const auto& [turn, row] = *next;
      try {
        try {
          Answer answer = answer_for(turn, row);
          if (output.wants(turn)) output.deliver(turn, std::move(answer));
        } catch (const Error& error) {
          fail(inputs_.place(row), error.what());
        }
      } catch (...) {
        output.deliver_failure(turn);
      }
    }
  };
  const int workers = alone || !measures_ ? 1 : detail::thread_count(options_->threads);
  detail::parallel_for(workers, workers, work);
  output.finish();
}

}  // namespace explore::cli
