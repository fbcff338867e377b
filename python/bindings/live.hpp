#pragma once

#include "explore/view/live.hpp"
#include "gil.hpp"

namespace explore::python {

/// Its status, headers and body.
[[nodiscard]] inline nb::tuple reply_object(const WebReply& reply) {
  return nb::make_tuple(reply.status, reply.headers, nb::bytes(reply.body.data(), reply.body.size()));
}

inline void bind_live_pages(nb::module_& module) {
  using namespace nb::literals;
  using Origin = std::optional<std::string>;
  nb::class_<LivePage>(module, "LivePage")
      .def_ro_static("most_body_bytes", &LivePage::most_body_bytes)
      .def("address", &LivePage::address)
      .def("close", &LivePage::close)
      .def(
          "refusal",
          [](const LivePage& page, const std::string& method, const std::string& target,
             const std::string& host, const Origin& origin) -> nb::object {
            const std::optional<WebReply> refused = page.refusal({method, target, host, origin});
            return refused ? nb::object(reply_object(*refused)) : nb::none();
          },
          "method"_a, "target"_a, "host"_a, "origin"_a.none())
      .def(
          "reply",
          [](const LivePage& page, const std::string& method, const std::string& target,
             const std::string& host, const Origin& origin, const nb::bytes& body) {
            const WebRequest request{method, target, host, origin, std::string(body.c_str(), body.size())};
            WebReply reply;
            {
              const WithoutGil released;
              reply = page.reply(request);
            }
            return reply_object(reply);
          },
          "method"_a, "target"_a, "host"_a, "origin"_a.none(), "body"_a);
}

}  // namespace explore::python
