#pragma once

#include "explore/explainers/black_box.hpp"
#include "settings.hpp"

// What the explainers' commands share.
namespace explore::cli {

[[nodiscard]] inline Matrix<double> matrix_of(const Job& job, const std::vector<Row>& rows) {
  Matrix<double> matrix(std::ssize(rows), std::ssize(job.features()));
  for (Index r = 0; r < matrix.rows(); ++r) matrix.row(r) = rows[r].x;
  return matrix;
}

/// Has no rows where no file was given.
[[nodiscard]] inline Matrix<double> background_of(const Job& job) {
  return matrix_of(job, job.inputs().background());
}

[[nodiscard]] inline Output output_of(const Job& job) {
  return job.options().output == "score" ? Output::score : Output::confidence;
}

[[nodiscard]] inline std::optional<Index> explained_class_of(const Job& job) {
  const std::string& text = job.options().of_class;
  if (text.empty()) return std::nullopt;
  if (const std::optional<Index> found = find_class(job.classes(), text)) return found;
  fail("--of-class: the model has no class ", in_quotes(text), ". Its classes are ", listed(job.classes()),
       ".");
}

/// "the confidence in SUSPECT".
[[nodiscard]] inline std::string output_in_words(const Job& job, Index class_index) {
  return concat(output_of(job) == Output::score ? "the score of " : "the confidence in ",
                job.classes()[class_index]);
}

/// Why every value is 0, where that is so.
[[nodiscard]] inline std::string_view constant_score_note(const Job& job, Index class_index,
                                                          const Point& values) {
  return output_of(job) == Output::score && class_index == 0 && job.classes().size() == 2 && values.isZero(0)
             ? " A model with one output gives its first class the score 0; --of-class 1 explains that "
               "output."
             : "";
}

[[nodiscard]] inline std::string with_sign(double value) {
  return concat(value > 0 ? "+" : "", rounded(value, 3));
}

/// The fewest digits that read back exactly.
[[nodiscard]] inline std::string in_full(double value) {
  const std::string brief = rounded(value, 15);
  return plain_number(brief) == value ? brief : concat(value);
}

/// Where one explainer's keys go: at the top of its own command's answer, or under its name in `explain`.
class Keys {
 public:
  explicit Keys(Answer& answer, std::string_view group = "") : answer_(&answer), group_(group) {}

  [[nodiscard]] Answer& answer() const { return *answer_; }

  void add(std::string_view key, const Json& value) {
    add_column(key, value);
    add_key(key, value);
  }
  void add_each(std::string_view key, const Names& names, const Json& list) {
    add_columns(key, names, list);
    add_key(key, list);
  }
  /// JSON only.
  void add_key(std::string_view key, const Json& value) {
    if (group_.empty()) return answer_->add_key(key, value);
    answer_->add_key_under(group_, key, value);
  }
  /// CSV only.
  void add_column(std::string_view key, const Json& value) {
    answer_->add_column(concat(group_, group_.empty() ? "" : "_", key), value);
  }
  void add_columns(std::string_view key, const Names& names, const Json& list) {
    for (std::size_t k = 0; k < names.size(); ++k)
      add_column(concat(key, ":", names[k]), list.is_null() ? list : list[k]);
  }

 private:
  Answer* answer_;
  std::string_view group_;
};

template <class Value>
[[nodiscard]] Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace explore::cli
