#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <utility>

#include "explore/core/error.hpp"
#include "explore/view/web.hpp"

namespace explore::detail {

/// The data is personal, so nothing may keep a reply, read it from another site, or pass the address on.
[[nodiscard]] inline WebReply web_reply(int status, std::string_view type, std::string body) {
  return {status,
          {{"Content-Type", concat(type, "; charset=utf-8")},
           {"Cache-Control", "no-store"},
           {"X-Content-Type-Options", "nosniff"},
           {"Referrer-Policy", "same-origin"}},
          std::move(body)};
}

[[nodiscard]] inline WebReply json_reply(int status, const nlohmann::json& value) {
  return web_reply(status, "application/json",
                   value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

[[nodiscard]] inline WebReply fault_reply(int status, const std::string& sentence) {
  return json_reply(status, {{"error", sentence}});
}

/// Decides which requests come in: those for the page or its questions, at this machine's own name, from the
/// page itself, and with the secret. A foreign Host is another site's name made to point here, and a foreign
/// Origin is another site's script.
class Door {
 public:
  explicit Door(int port) : port_(port == 80 ? "" : concat(":", port)), folder_("/") {
    if (port < 1 || port > 65535) fail("the port is ", port, ". Give the one that the server listens on.");
    constexpr int digits = 32;  // 128 bits.
    std::random_device source;
    for (int k = 0; k < digits; ++k) folder_ += "0123456789abcdef"[source() % 16];
    folder_ += '/';
    address_ = concat("http://127.0.0.1", port_, folder_);
  }

  [[nodiscard]] const std::string& address() const { return address_; }

  [[nodiscard]] std::optional<WebReply> refusal(const WebRequest& request) const {
    if (request.host != "127.0.0.1" + port_ && request.host != "localhost" + port_)
      return fault_reply(
          403, concat("This server answers only as 127.0.0.1", port_, ". Open the address that it printed."));
    if (request.origin && *request.origin != "http://" + request.host)
      return fault_reply(403, "This server answers only its own page.");
    const std::string_view path = std::string_view(request.target).substr(0, request.target.find('?'));
    if (!has_secret(path))
      return fault_reply(403,
                         "The address lacks this server's secret. Open the whole address that it printed.");
    const std::string_view name = path.substr(folder_.size());
    if (!name.empty() && name != "ask")
      return fault_reply(404, "There is only the page here. Open the address that was printed.");
    const std::string allowed = name.empty() ? "GET" : "POST";
    if (request.method == allowed) return std::nullopt;
    WebReply reply = fault_reply(405, concat("This address takes only ", allowed, "."));
    reply.headers.emplace_back("Allow", allowed);
    return reply;
  }

 private:
  /// It takes as long wherever the first wrong digit is.
  [[nodiscard]] bool has_secret(std::string_view path) const {
    if (path.size() < folder_.size()) return false;
    unsigned differences = 0;
    for (std::size_t k = 0; k < folder_.size(); ++k)
      differences |= static_cast<unsigned char>(path[k]) ^ static_cast<unsigned char>(folder_[k]);
    return differences == 0;
  }

  std::string port_;    ///< As it follows a host's name.
  std::string folder_;  ///< The secret between slashes.
  std::string address_;
};

}  // namespace explore::detail
