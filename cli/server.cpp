#include "server.hpp"

#include "console.hpp"

#if EXPLORE_PROGRAM_HAS_SERVER

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/thread.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <future>
#include <list>

#include "deadlines.hpp"
#include "explore/view/live.hpp"
#include "inputs.hpp"
#include "pictures.hpp"
#include "request.hpp"

namespace explore::cli {
namespace {

/// Carries HTTP between a socket of 127.0.0.1 and a LivePage. One thread reads and writes for all
/// connections, so a slow client holds nothing up. Each question is answered on a thread of its own.
class Server {
 public:
  /// Port 0 picks a free one.
  explicit Server(int port) {
    constexpr int most_header_bytes = 32 << 10;  // Other programs on this machine may have left cookies.
    constexpr int most_idle_seconds = 5;
    evthread_use_pthreads();
    event_set_log_callback([](int /*severity*/, const char* /*message*/) {});
    loop_.reset(event_base_new());
    http_.reset(loop_ ? evhttp_new(loop_.get()) : nullptr);
    if (!http_) throw std::bad_alloc();
    evhttp_set_max_headers_size(http_.get(), most_header_bytes);
    evhttp_set_max_body_size(http_.get(), LivePage::most_body_bytes);
    evhttp_set_timeout(http_.get(), most_idle_seconds);
    evhttp_set_allowed_methods(http_.get(),
                               std::numeric_limits<ev_uint16_t>::max());  // The page refuses them itself.
    const auto new_stream = [](event_base* loop, void* deadlines) {
      return static_cast<Deadlines*>(deadlines)->watched_stream(loop);
    };
    evhttp_set_bevcb(http_.get(), new_stream, &deadlines_);
    evhttp_set_gencb(
        http_.get(),
        [](evhttp_request* request, void* self) { static_cast<Server*>(self)->receive(request); }, this);
    evhttp_bound_socket* bound =
        evhttp_bind_socket_with_handle(http_.get(), "127.0.0.1", static_cast<ev_uint16_t>(port));
    if (bound == nullptr) {
      fail("--port: cannot listen on port ", port, " (", std::generic_category().message(errno),
           "). Give another, or 0 for any that is free.");
    }
    socket_ = evhttp_bound_socket_get_fd(bound);
    const int on = 1;  // Otherwise the end of a long reply waits 40 ms for the client's acknowledgement.
    setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    for (const int signal : {SIGINT, SIGTERM}) {
      const auto stop = [](evutil_socket_t, short, void* loop) {
        event_base_loopbreak(static_cast<event_base*>(loop));
      };
      signals_.emplace_back(evsignal_new(loop_.get(), signal, stop, loop_.get()), event_free);
    }
  }

  [[nodiscard]] int port() const {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size);
    return ntohs(address.sin_port);
  }

  /// Calls `on_ready` once a signal would end it in good order.
  void run(const LivePage& page, const std::function<void()>& on_ready) {
    page_ = &page;
    for (const Event& signal : signals_) event_add(signal.get(), nullptr);
    on_ready();
    event_base_dispatch(loop_.get());
    page.close();
    for (Job& job : jobs_) send(job.request, job.reply.get());
    jobs_.clear();
  }

 private:
  using Event = std::unique_ptr<event, void (*)(event*)>;

  struct Job {
    Server* server;
    evhttp_request* request;
    Event finished{nullptr, event_free};
    std::future<WebReply> reply{};
  };

  [[nodiscard]] static WebRequest read(evhttp_request* request) {
    const evhttp_cmd_type method = evhttp_request_get_command(request);
    WebRequest result{.target = evhttp_request_get_uri(request)};
    if (method == EVHTTP_REQ_GET) result.method = "GET";
    if (method == EVHTTP_REQ_POST) result.method = "POST";
    const evkeyvalq* headers = evhttp_request_get_input_headers(request);
    if (const char* host = evhttp_find_header(headers, "Host")) result.host = host;
    if (const char* origin = evhttp_find_header(headers, "Origin")) result.origin = origin;
    evbuffer* body = evhttp_request_get_input_buffer(request);
    result.body.resize(evbuffer_get_length(body));
    evbuffer_remove(body, result.body.data(), result.body.size());
    return result;
  }

  /// If the client has gone, this only frees the request.
  void send(evhttp_request* request, const WebReply& reply) {
    if (evhttp_connection* connection = evhttp_request_get_connection(request))
      deadlines_.await_request(evhttp_connection_get_bufferevent(connection));
    for (const auto& [name, value] : reply.headers)
      evhttp_add_header(evhttp_request_get_output_headers(request), name.c_str(), value.c_str());
    if (evhttp_request_get_command(request) != EVHTTP_REQ_HEAD)
      evbuffer_add(evhttp_request_get_output_buffer(request), reply.body.data(), reply.body.size());
    evhttp_send_reply(request, reply.status, nullptr, nullptr);
  }

  void receive(evhttp_request* request) {
    WebRequest question = read(request);
    if (const std::optional<WebReply> refused = page_->refusal(question)) return send(request, *refused);
    Job& job = jobs_.emplace_back(Job{this, request});
    const auto finish = [](evutil_socket_t, short, void* finished) {
      Job& done = *static_cast<Job*>(finished);
      done.server->send(done.request, done.reply.get());
      done.server->jobs_.remove_if([finished](const Job& one) { return &one == finished; });
    };
    job.finished.reset(event_new(loop_.get(), -1, 0, finish, &job));
    job.reply = std::async(std::launch::async,
                           [page = page_, finished = job.finished.get(), question = std::move(question)] {
                             WebReply reply = page->reply(question);
                             event_active(finished, 0, 0);
                             return reply;
                           });
  }

  Deadlines deadlines_;
  std::unique_ptr<event_base, void (*)(event_base*)> loop_{nullptr, event_base_free};
  std::unique_ptr<evhttp, void (*)(evhttp*)> http_{nullptr, evhttp_free};
  std::vector<Event> signals_;
  std::list<Job> jobs_;  ///< Only the loop's thread changes it.
  evutil_socket_t socket_ = -1;
  const LivePage* page_ = nullptr;
};

}  // namespace

int serve(const Command& command, const Options& options) {
  Inputs inputs(options, command.uses);
  const Request request = request_of(command, options, inputs.study().data().features());
  std::vector<Row> rows;
  while (std::optional<Row> row = inputs.next()) rows.push_back(std::move(*row));
  Server server(options.port);
  const LivePage page(inputs.study(), std::move(rows), request, picture_options(options), server.port());
  server.run(page, [&] {
    print(page.address() + "\n");
    flush();
    if (isatty(STDERR_FILENO) != 0)
      tell("open that address in a browser on this machine. Ctrl-C stops the server.");
  });
  return 0;
}

}  // namespace explore::cli

#else

int explore::cli::serve(const Command& /*command*/, const Options& /*options*/) {
  fail(
      "this program was built without its server. Install libevent (libevent-dev on Debian), and build it "
      "again.");
}

#endif
