#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace explore {

/// What a LivePage reads of an HTTP request.
struct WebRequest {
  std::string method{};
  std::string target{};  ///< As in the request's first line.
  std::string host{};
  std::optional<std::string> origin{};  ///< Empty if there is no such header.
  std::string body{};
};

struct WebReply {
  int status = 200;
  std::vector<std::pair<std::string, std::string>>
      headers{};  ///< All but those of the length and the connection.
  std::string body{};
};

}  // namespace explore
