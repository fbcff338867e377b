#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <exception>
#include <functional>
#include <limits>
#include <map>
#include <mutex>
#include <utility>

#include "explore/core/parallel.hpp"
#include "explore/study/examination.hpp"
#include "explore/study/row_warnings.hpp"

namespace explore::detail {

/// Answers a stream of rows on several threads.
///
/// Invariant: each row takes a turn as it is read, and answers are delivered by turn, whichever thread
/// finishes them when. No thread waits for another's answer. A failure takes a turn too, so what is delivered
/// before it is the same for any threads.
class Batch {
 public:
  using NextRow = std::function<std::optional<Row>()>;

  /// `request` is that of the inquiry, with its callbacks. It and the functions must outlive this.
  Batch(std::shared_ptr<const Inquiry> inquiry, const Request& request, const NextRow& next,
        const std::function<void(Answer)>& deliver)
      : inquiry_(std::move(inquiry)),
        request_(request),
        next_(next),
        deliver_(deliver),
        warnings_(*inquiry_) {}

  /// Gives the warnings of a row that an earlier run has answered. Call it before `run`.
  void note_earlier(const Row& row) { warnings_.note(row); }

  /// With `look_ahead`, it first reads until it knows whether a single row may have all the threads.
  void run(bool look_ahead) {
    predicts_ahead_ = look_ahead && request_.question == Question::predict && only_runs(inquiry_->model());
    while (look_ahead && ahead_.size() < 2 && read()) continue;
    const bool alone = ended_ && rows_read_ < 2;
    const bool is_too_quick =
        predicts_ahead_ || (request_.question == Question::predict && !first_rows_are_slow());
    const int workers = alone || is_too_quick ? 1 : thread_count(request_.threads);
    parallel_for(workers, workers, [&](std::size_t /*worker*/) { work(alone ? request_.threads : 1); });
    if (is_cancelled()) {
      // They waited behind a row that was left unfinished.
      for (auto& [turn, answer] : waiting_) deliver(std::move(answer));
    }
    warnings_.finish();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct Task {
    std::size_t turn;
    Row row;
    Vector<double> confidence{};  ///< Empty unless the model has been run on the row.
  };

  /// Once it has said so, that stands.
  [[nodiscard]] bool is_cancelled() {
    if (!cancelled_ && request_.cancelled && request_.cancelled()) cancelled_ = true;
    return cancelled_;
  }

  /// Whether the answer of this turn could still be delivered.
  [[nodiscard]] bool wants(std::size_t turn) { return turn < failed_turn_ && !is_cancelled(); }

  bool read() {
    std::optional<Row> row;
    try {
      if (!ended_) row = next_();
    } catch (...) {
      note_failure(rows_read_);
    }
    ended_ = !row;
    if (ended_) return false;
    ahead_.push_back({rows_read_++, std::move(*row)});
    return true;
  }

  /// Reads on, and runs the model once for all the rows that wait. It stops at a row that the model cannot
  /// take, which fails in its own turn.
  void predict_ahead() {
    constexpr std::size_t rows_a_call = 1024;
    while (ahead_.size() < rows_a_call && read()) continue;
    const PreparedModel<double>& model = inquiry_->model();
    Matrix<double> points(std::ssize(model.features()), std::ssize(ahead_));
    Index count = 0;
    for (; count < points.cols() && is_valid(ahead_[count].row); ++count)
      points.col(count) = ahead_[count].row.x;
    try {
      const Matrix<double> own = runner_of(model)->run(points.leftCols(count));
      for (Index n = 0; n < count; ++n) ahead_[n].confidence = own.col(n);
    } catch (...) {
      note_failure(rows_taken_);
    }
  }

  [[nodiscard]] bool is_valid(const Row& row) const {
    try {
      check_instance(inquiry_->model().features(), row.x);
    } catch (const Error&) {
      return false;
    }
    return true;
  }

  [[nodiscard]] std::optional<Task> take() {
    const std::scoped_lock lock(reading_);
    if (!wants(rows_taken_) || (ahead_.empty() && !read())) return std::nullopt;
    if (predicts_ahead_ && ahead_.front().confidence.size() == 0) {
      predict_ahead();
      if (!wants(rows_taken_)) return std::nullopt;
    }
    Task task = std::move(ahead_.front());
    ahead_.pop_front();
    ++rows_taken_;
    return task;
  }

  /// Answers some rows on this thread. Most predictions take less time than a hand-over between threads, but
  /// not those of a large model. The clock steers only the number of threads, which no answer depends on.
  [[nodiscard]] bool first_rows_are_slow() {
    constexpr int rows_to_time = 8;
    constexpr std::chrono::microseconds worth_a_hand_over(50);
    for (int k = 0; k < rows_to_time; ++k) {
      const auto next = take();
      if (!next) return false;
      const auto start = std::chrono::steady_clock::now();
      answer_row(*next, 1);
      if (std::chrono::steady_clock::now() - start < worth_a_hand_over) return false;
    }
    return true;
  }

  void work(int threads) {
    while (const auto next = take()) answer_row(*next, threads);
  }

  void answer_row(const Task& task, int threads) {
    try {
      Answer answer = examine(task, threads);
      if (wants(task.turn)) hand_in(task.turn, std::move(answer));
    } catch (...) {
      note_failure(task.turn);
    }
  }

  [[nodiscard]] Answer examine(const Task& task, int threads) {
    const Row& row = task.row;
    Budget budget = budget_of(request_);
    budget.cancelled = [this, turn = task.turn] { return !wants(turn); };
    if (request_.on_progress) {
      budget.on_progress = [&](const Progress& progress) {
        const std::unique_lock lock(delivering_, std::try_to_lock);
        if (lock) request_.on_progress({row.number, progress, rows_delivered_});
      };
    }
    try {
      return Examination::run(inquiry_, row, budget, threads, task.confidence);
    } catch (const Error& error) {
      fail(place_of(row), error.what());
    }
  }

  /// Wording an answer takes time, so a thread that finds another delivering leaves its answer to that one.
  void hand_in(std::size_t turn, Answer answer) {
    constexpr std::size_t most_left_to_another = 1024;  // Beyond that it waits, as for a slow reader.
    std::unique_lock queue(queueing_);
    waiting_.emplace(turn, std::move(answer));
    if (has_deliverer_) {
      const bool must_wait = waiting_.size() > most_left_to_another;
      queue.unlock();
      if (must_wait) {
        const std::scoped_lock until_delivered(delivering_);
      }
      return;
    }
    has_deliverer_ = true;  // It stays so if a delivery fails, and nothing more is delivered.
    queue.unlock();
    const std::scoped_lock lock(delivering_);
    while (std::optional<Answer> next = next_in_turn()) deliver(std::move(*next));
  }

  /// If there is none, the caller ceases to be the deliverer.
  [[nodiscard]] std::optional<Answer> next_in_turn() {
    const std::scoped_lock queue(queueing_);
    has_deliverer_ = !waiting_.empty() && waiting_.begin()->first == rows_delivered_;
    if (!has_deliverer_) return std::nullopt;
    return std::move(waiting_.extract(waiting_.begin()).mapped());
  }

  void deliver(Answer answer) {
    warnings_.note(answer);
    deliver_(std::move(answer));
    ++rows_delivered_;
  }

  /// Call it while handling the exception.
  void note_failure(std::size_t turn) {
    const std::scoped_lock lock(queueing_);
    if (turn >= failed_turn_) return;
    failed_turn_ = turn;
    failure_ = std::current_exception();
  }

  std::shared_ptr<const Inquiry> inquiry_;
  const Request& request_;
  const NextRow& next_;
  const std::function<void(Answer)>& deliver_;
  bool predicts_ahead_ = false;  ///< The model runs on many rows at a time.
  std::atomic<bool> cancelled_ = false;
  std::atomic<std::size_t> failed_turn_ = std::numeric_limits<std::size_t>::max();

  std::mutex reading_;  ///< Guards the next four.
  std::deque<Task> ahead_;
  std::size_t rows_read_ = 0;
  std::size_t rows_taken_ = 0;
  bool ended_ = false;

  std::mutex queueing_;  ///< Guards the next three. No other lock is taken while it is held.
  std::map<std::size_t, Answer> waiting_;
  bool has_deliverer_ = false;
  std::exception_ptr failure_;

  std::mutex delivering_;  ///< Guards the rest, and the caller's callbacks.
  std::size_t rows_delivered_ = 0;
  RowWarnings warnings_;
};

}  // namespace explore::detail
