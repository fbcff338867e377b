#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "explore/study/study.hpp"
#include "explore/view/picture_options.hpp"
#include "explore/view/web.hpp"

namespace explore {
namespace detail {
class LiveSession;
}

/// The report's page with the engine behind it (docs/live.md): all but the socket, which an HTTP library
/// brings. That must listen on 127.0.0.1 alone, and hand over each request. Any number of threads may use one
/// at a time.
class LivePage {
 public:
  /// The server should refuse a larger body before it reads it.
  static constexpr std::size_t most_body_bytes = std::size_t{1} << 20;

  /// `rows` are those that can be picked, and `request` holds the options of `explain` that the page starts
  /// from. `port` is the one that the server listens on.
  /// @throws Error if there is no row, or the request or the options do not fit the study.
  LivePage(const Study& study, std::vector<Row> rows, const Request& request, const PictureOptions& options,
           int port);

  /// With the random secret that every request must carry.
  [[nodiscard]] const std::string& address() const;

  /// Why a request gets no answer, if its method, target and headers show that. It costs next to nothing.
  [[nodiscard]] std::optional<WebReply> refusal(const WebRequest& request) const;

  /// The refusal, the page, or the answer to one of its questions, which may take seconds. A fault becomes a
  /// reply too, so the server can go on.
  [[nodiscard]] WebReply reply(const WebRequest& request) const;

  /// Cancels the questions that are running, and all later ones.
  void close() const;

 private:
  std::shared_ptr<detail::LiveSession> session_;
};

}  // namespace explore

#ifndef EXPLORE_COMPILED
#include "explore/view/live.ipp"
#endif
