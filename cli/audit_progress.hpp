#pragma once

#include <unistd.h>

#include <chrono>
#include <cmath>

#include "console.hpp"
#include "explore/study/audit/options.hpp"

namespace explore::cli {

/// "40 s", "12 min" or "3 h 5 min".
[[nodiscard]] inline std::string duration_text(double seconds) {
  if (seconds < 100) return concat(std::lround(std::ceil(seconds)), " s");
  const long minutes = std::lround(seconds / 60);
  return minutes < 100 ? concat(minutes, " min") : concat(minutes / 60, " h ", minutes % 60, " min");
}

/// How far an audit has come, on standard error: a line that is rewritten on a terminal, and now and then a
/// new one in a log. A short run shows none.
class ProgressLine {
 public:
  explicit ProgressLine(std::size_t rows) : rows_(rows) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { hide(); }

  void show(const AuditProgress& progress) {
    // Resumed rows take no time, and would flatter the pace.
    if (progress.rows_done == progress.rows_resumed) resumed_at_ = seconds();
    const bool is_new_stage = std::exchange(stage_, progress.stage) != progress.stage;
    if (seconds() < next_at_ && !(is_new_stage && (is_terminal_ || has_logged_))) return;
    const double seconds_between = is_terminal_ ? 0.2 : 30;
    next_at_ = seconds() + seconds_between;
    if (is_terminal_) {
      std::fputs(concat(clear_line, text_of(progress)).c_str(), stderr);
      is_shown_ = true;
    } else {
      tell(text_of(progress));
      has_logged_ = true;
    }
  }

  void hide() {
    if (is_shown_.exchange(false)) std::fputs(clear_line.data(), stderr);
  }

 private:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  [[nodiscard]] std::string text_of(const AuditProgress& progress) const {
    using Stage = AuditProgress::Stage;
    if (progress.stage == Stage::proofs) return "verifying the group features";
    if (progress.stage == Stage::pictures) return "drawing the most fragile rows";
    if (progress.stage == Stage::writing) return "writing the page";
    std::string done =
        concat(counted(progress.rows_done, "row"), " done (", 100 * progress.rows_done / rows_, "%)");
    const std::size_t new_rows = progress.rows_done - progress.rows_resumed;
    if (new_rows == 0) return done;
    const double seconds_a_row = (seconds() - resumed_at_) / static_cast<double>(new_rows);
    return concat(
        done, ", about ",
        duration_text(seconds_a_row * static_cast<double>(rows_ - std::min(rows_, progress.rows_done))),
        " left");
  }

  std::size_t rows_;
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double resumed_at_ = 0;
  double next_at_ = is_terminal_ ? 0.3 : 5;
  AuditProgress::Stage stage_ = AuditProgress::Stage::rows;
  std::atomic<bool> is_shown_ = false;
  bool has_logged_ = false;
};

}  // namespace explore::cli
