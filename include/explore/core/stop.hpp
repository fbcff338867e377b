#pragma once

#include <algorithm>
#include <exception>
#include <optional>
#include <string_view>

namespace explore {

/// Why work ended short of an answer that is `exact` or `none`. Where parts of a call stop for different
/// reasons, it gives the one that is last in this list, since more time would not cure that.
enum class StopReason {
  tolerance,   ///< Precise enough: the tolerance, or the number of samples that was asked for, is reached.
  cells,       ///< Budget::cells.
  time,        ///< Budget::seconds, or the share of it that one phase may take.
  outlook,     ///< A proof was out of reach.
  arithmetic,  ///< Rounding could not be told from the answer.
  capacity,    ///< A fixed limit on size or memory.
  cancelled,   ///< Budget::cancelled.
};

[[nodiscard]] constexpr std::string_view to_string(StopReason reason) {
  switch (reason) {
    case StopReason::tolerance:
      return "tolerance";
    case StopReason::cells:
      return "cells";
    case StopReason::time:
      return "time";
    case StopReason::outlook:
      return "outlook";
    case StopReason::arithmetic:
      return "arithmetic";
    case StopReason::capacity:
      return "capacity";
    case StopReason::cancelled:
      break;
  }
  return "cancelled";
}

namespace detail {

/// Empty if the work was finished.
using Stop = std::optional<StopReason>;

/// What a partial result starts with, so that forgetting to finish one never passes for a proof.
inline constexpr Stop not_run = StopReason::cancelled;

/// Why a whole stopped, given why two of its parts did.
[[nodiscard]] constexpr Stop graver(Stop a, Stop b) {
  return std::max(a, b);
}

/// Whether a larger budget, or a more patient caller, would have let the work go on.
[[nodiscard]] constexpr bool is_interruption(Stop stop) {
  return stop == StopReason::time || stop == StopReason::cells || stop == StopReason::cancelled;
}

/// Leaves a computation that cannot go on. A geometry catches it, and returns what it has proven.
class GaveOut : public std::exception {
 public:
  explicit GaveOut(StopReason why) : reason(why) {}
  [[nodiscard]] const char* what() const noexcept override { return to_string(reason).data(); }

  StopReason reason;
};

}  // namespace detail
}  // namespace explore
