#pragma once

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>

#include <chrono>
#include <map>

namespace explore::cli {

/// Ends a connection whose request trickles in for too long. libevent itself limits only the time between
/// bytes.
class Deadlines {
 public:
  /// A stream for the server's next connection.
  [[nodiscard]] bufferevent* watched_stream(event_base* loop) {
    // Nothing tells of a connection's end, but one that has waited so long has been ended.
    std::erase_if(waiting_,
                  [](const auto& entry) { return Clock::now() - entry.second.since > 3 * patience; });
    bufferevent* stream = bufferevent_socket_new(loop, -1, 0);
    if (stream == nullptr) return nullptr;
    const auto on_change = [](evbuffer* input, const evbuffer_cb_info* change, void* self) {
      if (change->n_added > 0) static_cast<Deadlines*>(self)->check(input);
    };
    evbuffer_add_cb(bufferevent_get_input(stream), on_change, this);
    await_request(stream);
    return stream;
  }

  void await_request(bufferevent* stream) {
    waiting_[bufferevent_get_input(stream)] = {stream, Clock::now()};
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds patience{10};

  struct Wait {
    bufferevent* stream = nullptr;
    Clock::time_point since;
  };

  void check(evbuffer* input) const {
    const auto found = waiting_.find(input);
    if (found == waiting_.end() || Clock::now() - found->second.since <= patience) return;
    bufferevent_trigger_event(found->second.stream, BEV_EVENT_READING | BEV_EVENT_TIMEOUT,
                              BEV_TRIG_DEFER_CALLBACKS);
  }

  std::map<evbuffer*, Wait> waiting_;  ///< By the stream's input.
};

}  // namespace explore::cli
