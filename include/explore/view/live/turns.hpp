#pragma once

#include <algorithm>
#include <atomic>
#include <list>
#include <mutex>
#include <string>
#include <utility>

namespace explore::detail {

/// The questions that are being answered. A newer one cancels the older ones of its channel, and of the
/// channels below it: "a" reaches "a/slow".
class Turns {
  struct Entry {
    std::string channel;
    double serial = 0;
    std::atomic<bool> is_cancelled = false;
  };

 public:
  /// One question's place among them, for as long as it lives.
  class Turn {
   public:
    Turn(Turns& turns, std::string channel, double serial) : turns_(turns) {
      const std::scoped_lock lock(turns_.mutex_);
      entry_ = turns_.running_.emplace(turns_.running_.end());
      entry_->channel = std::move(channel);
      entry_->serial = serial;
      for (Entry& other : turns_.running_) {
        if (replaces(*entry_, other)) other.is_cancelled = true;
        if (replaces(other, *entry_)) entry_->is_cancelled = true;  // It was overtaken on its way here.
      }
      const auto goes_on = [](const Entry& entry) { return !entry.is_cancelled; };
      is_one_too_many_ =
          std::count_if(turns_.running_.begin(), turns_.running_.end(), goes_on) > most_at_once;
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() {
      const std::scoped_lock lock(turns_.mutex_);
      turns_.running_.erase(entry_);
    }

    [[nodiscard]] bool is_cancelled() const { return entry_->is_cancelled || turns_.is_closed_; }
    [[nodiscard]] bool is_one_too_many() const { return is_one_too_many_; }

   private:
    Turns& turns_;
    std::list<Entry>::iterator entry_;
    bool is_one_too_many_ = false;
  };

  static constexpr int most_at_once = 12;  ///< A page asks four at most.

  void close() { is_closed_ = true; }

 private:
  [[nodiscard]] static bool replaces(const Entry& newer, const Entry& older) {
    return newer.serial > older.serial && (older.channel + "/").starts_with(newer.channel + "/");
  }

  std::mutex mutex_;
  std::list<Entry> running_;
  std::atomic<bool> is_closed_ = false;
};

}  // namespace explore::detail
