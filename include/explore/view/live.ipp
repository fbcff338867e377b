#pragma once

#include <utility>

#include "explore/view/live.hpp"
#include "explore/view/live/session.hpp"

namespace explore {

EXPLORE_INLINE LivePage::LivePage(const Study& study, std::vector<Row> rows, const Request& request,
                                  const PictureOptions& options, int port)
    : session_(std::make_shared<detail::LiveSession>(study, std::move(rows), request, options, port)) {}

EXPLORE_INLINE const std::string& LivePage::address() const {
  return session_->door().address();
}

EXPLORE_INLINE std::optional<WebReply> LivePage::refusal(const WebRequest& request) const {
  if (request.body.size() > most_body_bytes)
    return detail::fault_reply(413,
                               detail::concat("The question is larger than ", most_body_bytes, " bytes."));
  return session_->door().refusal(request);
}

EXPLORE_INLINE WebReply LivePage::reply(const WebRequest& request) const {
  if (std::optional<WebReply> refused = refusal(request)) return std::move(*refused);
  return request.method == "GET" ? session_->page() : session_->answer(request.body);
}

EXPLORE_INLINE void LivePage::close() const {
  session_->close();
}

}  // namespace explore
