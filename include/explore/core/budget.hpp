#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <thread>

#include "explore/core/budget_shares.hpp"
#include "explore/core/error.hpp"
#include "explore/core/stop.hpp"

namespace explore {

/// The work that a call has done: so far, or in all. It may differ between runs that give one answer.
struct Progress {
  std::uint64_t cells = 0;  ///< The engine's steps: cells cut, boxes searched, samples drawn.
  double seconds = 0;       ///< Since the call began.
};

/// What one call may spend. When it runs out, the call returns what it has proven, as `bounded`.
/// The callbacks run on the calling thread only.
///
/// The default limit is a ceiling: a proof that is foreseen not to end within it is dropped early, for
/// `outlook`. Any other limit is used in full.
struct Budget {
  static constexpr double default_seconds = 10;

  double seconds = default_seconds;  ///< 0 is no limit.
  std::uint64_t cells = 0;  ///< A limit on work, which gives the same answer every time. 0 is no limit.
  std::function<bool()> cancelled{};                   ///< Asked about once a millisecond.
  std::function<void(const Progress&)> on_progress{};  ///< Told about ten times a second.
  bool in_full = false;                                ///< The default limit is used in full too.
};

namespace detail {

/// Counts work against a Budget. Any thread may spend; once out, a meter stays out.
class Meter {
 public:
  /// `budget` must outlive the meter.
  explicit Meter(const Budget& budget)
      : root_(this),
        budget_(&budget),
        deadline_(budget.seconds > 0 ? budget.seconds : std::numeric_limits<double>::infinity()),
        last_cell_(budget.cells > 0 ? budget.cells : unlimited) {
    if (!budget.in_full && budget.seconds == Budget::default_seconds && budget.cells == 0)
      patience_ = budget.seconds;
    if (!(budget.seconds >= 0)) {
      fail("the time limit is ", budget.seconds, ". Give a number of seconds, or 0 for no limit.");
    }
  }
  explicit Meter(Budget&&) = delete;

  /// A meter for one phase of a call, which may use `share` of what `whole` has left.
  Meter(Meter& whole, double share)
      : whole_(&whole),
        root_(whole.root_),
        budget_(whole.budget_),
        last_cell_(whole.last_cell_),
        undivided_(whole.undivided_) {
    if (undivided_) share = 1;
    patience_ = whole.is_thrifty() ? share * whole.patience_ : whole.patience_;
    const double now = seconds();
    deadline_ = now + share * (whole.deadline_ - now);
    if (last_cell_ != unlimited && cells() < last_cell_) {
      last_cell_ = cells() + static_cast<std::uint64_t>(share * static_cast<double>(last_cell_ - cells()));
    }
  }

  /// From now on, each phase of this meter may use all that is left.
  void stop_dividing() { undivided_ = true; }

  /// Whether a proof that looks hopeless should be dropped, as under the default budget.
  [[nodiscard]] bool is_thrifty() const { return patience_ < std::numeric_limits<double>::infinity(); }
  /// The seconds' worth of counted work that a proof may foresee and still go on; infinite unless thrifty. It
  /// does not depend on the clock, so a proof is dropped at the same point on every run.
  [[nodiscard]] double patience() const { return patience_; }
  /// For a thrifty phase whose proofs can add little, or whose caller keeps count of the whole.
  void set_patience(double seconds) {
    if (is_thrifty()) patience_ = seconds;
  }
  /// Books the seconds' worth of counted work that a search took.
  void book_effort(double seconds) { root_->effort_ += seconds; }
  /// What the call's searches have booked. They run one after another.
  [[nodiscard]] double effort() const { return root_->effort_; }

  /// Books `count` cells, and says whether the work may go on. Reads the clock: about 30 ns.
  [[nodiscard]] bool spend(std::uint64_t count = 1) {
    if (out()) return false;
    const double now = seconds();
    root_->attend_to_caller(now);
    if (root_->cells_.fetch_add(count, std::memory_order_relaxed) >= last_cell_) {
      run_out(StopReason::cells);
    } else if (now >= deadline_) {
      run_out(StopReason::time);
    }
    return !out();
  }

  /// As spend, where stopping means leaving the computation.
  /// @throws GaveOut
  void charge(std::uint64_t count = 1) {
    if (!spend(count)) throw GaveOut(reason());
  }

  /// Books work that is done already, and asks nothing.
  void book(std::uint64_t count) { root_->cells_.fetch_add(count, std::memory_order_relaxed); }

  [[nodiscard]] bool out() const { return out_ || root_->cancelled_; }
  /// Of a meter that is out.
  [[nodiscard]] StopReason reason() const { return cancelled() ? StopReason::cancelled : reason_.load(); }
  /// Set if this meter or any phase of it ran out. The budget has then steered the work, even if that ended.
  [[nodiscard]] Stop interruption() const {
    if (interrupted_ || cancelled()) return reason();
    return std::nullopt;
  }
  [[nodiscard]] bool cancelled() const { return root_->cancelled_; }
  /// A limit on cells is repeatable only if they are spent in one order, so it rules out threads.
  [[nodiscard]] bool counts_cells() const { return last_cell_ != unlimited; }
  [[nodiscard]] bool limited() const { return counts_cells() || budget_->seconds > 0; }
  [[nodiscard]] std::uint64_t cells() const { return root_->cells_.load(std::memory_order_relaxed); }
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(Clock::now() - root_->start_).count();
  }
  [[nodiscard]] Progress work() const { return {cells(), seconds()}; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

  void run_out(StopReason why) {
    for (Meter* meter = this; meter != nullptr; meter = meter->whole_) {
      if (!meter->out_) meter->reason_ = why;
      meter->interrupted_ = true;
    }
    out_ = true;
  }

  void attend_to_caller(double now) {
    if (std::this_thread::get_id() != caller_ || now < next_question_) return;
    next_question_ = now + 1e-3;
    if (budget_->cancelled && budget_->cancelled()) cancelled_ = true;
    if (budget_->on_progress && now >= next_report_) {
      next_report_ = now + 0.1;
      budget_->on_progress({cells(), now});
    }
  }

  Meter* whole_ = nullptr;
  Meter* root_;
  const Budget* budget_;
  double deadline_ = 0;
  std::uint64_t last_cell_;
  double patience_ = std::numeric_limits<double>::infinity();
  bool undivided_ = false;
  std::atomic<bool> out_ = false;
  std::atomic<bool> interrupted_ = false;
  std::atomic<StopReason> reason_ = StopReason::time;
  // The rest is read through root_ only.
  Clock::time_point start_ = Clock::now();
  std::thread::id caller_ = std::this_thread::get_id();
  std::atomic<std::uint64_t> cells_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::atomic<double> effort_ = 0;
  double next_question_ = 0;
  double next_report_ = 0;
};

/// Runs measure(meter) under a budget, and notes in its result the work that it did.
template <class Measure>
[[nodiscard]] auto metered(const Budget& budget, const Measure& measure) {
  Meter meter(budget);
  auto result = measure(meter);
  result.work = meter.work();
  return result;
}

/// Passes one thread's work on to a meter in batches, for loops whose cells cost less than reading the clock.
class BatchedMeter {
 public:
  explicit BatchedMeter(Meter& meter) : meter_(&meter), credit_(meter.counts_cells() ? 1 : 1 << 16) {}
  BatchedMeter(const BatchedMeter&) = delete;
  BatchedMeter& operator=(const BatchedMeter&) = delete;
  ~BatchedMeter() { meter_->book(cells_); }

  /// Books one cell of roughly `operations` arithmetic steps.
  [[nodiscard]] bool spend(std::int64_t operations) {
    ++cells_;
    operations_ += std::max<std::int64_t>(operations, 64);
    owed_ += std::max<std::int64_t>(operations, 64);
    if (owed_ >= credit_) {
      open_ = meter_->spend(cells_);
      cells_ = 0;
      owed_ = 0;
    }
    return open_;
  }

  /// @throws GaveOut
  void charge(std::int64_t operations) {
    if (!spend(operations)) throw GaveOut(meter_->reason());
  }

  /// All that it has booked: a measure of work that does not depend on the clock.
  [[nodiscard]] std::int64_t operations() const { return operations_; }

 private:
  Meter* meter_;
  std::int64_t operations_ = 0;
  std::int64_t credit_;
  std::int64_t owed_ = 0;
  std::uint64_t cells_ = 0;
  bool open_ = true;
};

}  // namespace detail
}  // namespace explore
